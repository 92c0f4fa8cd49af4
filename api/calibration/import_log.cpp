#include "api/calibration/import_log.hpp"

#include "api/calibration/output_files.hpp"
#include "common/store/hdf5_content.hpp"
#include "common/store/hdf5_trace.hpp"
#include "common/text/strings.hpp"

namespace soctwin::api {
namespace {

void add_second_log(const SecondLog& second, ImportResponse& response, Listener& listener) {
    Log other = open_log(second.path, {second.format});
    response.offset = second.offset;
    if (!response.offset) {
        const Alignment& found = response.alignment.emplace(find_alignment(response.log.trace, other.trace));
        response.offset = found.offset;
        if (ends_with(found.reference_signal, "temperature") != ends_with(found.other_signal, "temperature")) {
            listener.warn("temperature follows load late, so the offset includes that lag; --offset sets another");
        }
    }
    merge_logs(response.log, std::move(other), *response.offset);
}

}  // namespace

ImportResponse import_log(const ImportRequest& request, Listener& listener) {
    ImportResponse response;
    response.log = open_log(request.log, {request.format});
    const Trace& trace = response.log.trace;
    if (request.output) {
        const bool is_measured = trace.header.origin == TraceOrigin::measured;
        check_output(*request.output, FileKind::trace);
        check_hdf5_content(*request.output, is_measured ? Hdf5Content::measured_trace : Hdf5Content::simulated_trace);
    }
    if (request.second_log) add_second_log(*request.second_log, response, listener);
    for (const std::string& warning : response.log.notes.warnings) listener.warn(warning);
    if (request.output) listener.attempt_output([&] { write_hdf5_trace(*request.output, trace); });
    return response;
}

}  // namespace soctwin::api
