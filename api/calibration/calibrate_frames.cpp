#include "api/calibration/calibrate_frames.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "api/calibration/output_files.hpp"
#include "api/caveats_json.hpp"
#include "api/optional_json.hpp"
#include "calibration/compare/attributes.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/emit.hpp"

namespace soctwin::api {
namespace {

/// A task whose fitted time misses a capture's by this share is reported.
constexpr double most_task_misfit = 0.1;

FrameCapture open_frames(const std::filesystem::path& folder, const LogAccess& access, Listener& listener) {
    std::vector<std::string> warnings;
    std::vector<MeasuredFrame> frames = read_frames(folder, warnings);
    for (const std::string& warning : warnings) listener.warn(warning);
    if (frames.size() < 2) {
        throw InputError{Place{printable(folder.string())},
                         "it holds no frames to fit; make a capture with 'soctwin-bridge record -o DIR -- ./game'"};
    }
    // Beside OpenCL's kernels, the frames have a file of their own.
    const std::filesystem::path own = folder / "frames.yaml";
    yaml::Node workload = load_workload_document(std::filesystem::exists(own) ? own : folder / "workload.yaml");
    workload.erase("name");
    return {open_measurement(folder, admission(access, Need::samples, listener)), std::move(frames),
            std::move(workload)};
}

}  // namespace

CalibrateFramesResponse calibrate_frames(const CalibrateFramesRequest& request, Listener& listener) {
    CalibrateFramesResponse response;
    std::vector<FrameCapture> captures;
    std::vector<LogRecord> records;
    for (const std::string& path : request.captures) {
        const Measurement& added = captures.emplace_back(open_frames(path, request.access, listener)).measurement;
        if (text_attribute(added.trace, "device.gpu") !=
            text_attribute(captures.front().measurement.trace, "device.gpu"))
            throw InputError{Place{added.record.name},
                             "another GPU drew it than the first capture; fit each by itself"};
        records.push_back(added.record);
        response.quality.add(added.record.quality);
    }
    const yaml::Node platform = load_platform_document(request.platform);
    check_output(request.output, FileKind::workload);
    response.fit = fit_frames(captures, platform,
                              provenance_of_fit(records, fmt::format("{} capture(s) of frames", records.size())));
    for (const FittedFrameTask& task : response.fit.tasks) {
        if (task.misfit < most_task_misfit) continue;
        listener.warn(
            fmt::format("the fit misses a capture's time of the task {} by {:.0f} %; check that all are of one scene",
                        quote(task.name), 100 * task.misfit));
    }
    if (response.fit.tasks.back().activity == 0.0) {
        listener.warn(
            "the platform's idle GPU already draws more than was measured, so the twin's energies are too high; "
            "fit the board first, with 'soctwin calibrate board'");
    }
    record_fitted_logs(records, response.fit.workload);
    save(listener, request.output, yaml::emit(response.fit.workload));
    return response;
}

Json to_json(const CalibrateFramesResponse& response) {
    Json json{{"tasks", Json::object()}, {"caveats", caveats_json(response.quality)}};
    for (const FittedFrameTask& task : response.fit.tasks) {
        json["tasks"][task.name] = {{"device", task.device},
                                    {"clock_mhz", in_megahertz(task.clock)},
                                    {"time_s", task.time.value()},
                                    {"stall_s", or_null(task.stall)},
                                    {"activity", or_null(task.activity)}};
    }
    return json;
}

}  // namespace soctwin::api
