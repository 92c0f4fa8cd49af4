#include "api/calibration/compare_log.hpp"

#include "api/calibration/output_files.hpp"
#include "common/store/hdf5_content.hpp"
#include "common/store/hdf5_trace.hpp"
#include "sim/scenario/idle_settings.hpp"

namespace soctwin::api {

CompareLogResponse compare_log(const CompareLogRequest& request, Listener& listener) {
    if (request.output) {
        check_output(*request.output, FileKind::trace);
        check_hdf5_content(*request.output, Hdf5Content::simulated_trace);
    }
    CompareLogResponse response;
    response.twin = load_twin(request.twin);
    response.run =
        compare_run(open_measurement(request.log.string(), admission(request.access, Need::samples, listener)),
                    response.twin, request.workload);
    const Comparison& comparison = response.run.comparison;
    AlwaysIdle idle;
    idle.observe(comparison.idle_settings);
    idle.refuse();
    for (const std::string& warning : comparison.warnings) listener.warn(warning);
    if (request.output && comparison.status.outcome == Outcome::completed)
        listener.attempt_output([&] { write_hdf5_trace(*request.output, comparison.simulated); });
    return response;
}

}  // namespace soctwin::api
