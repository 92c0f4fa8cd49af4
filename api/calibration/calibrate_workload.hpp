#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "api/calibration/log_access.hpp"
#include "api/json.hpp"
#include "api/listener.hpp"
#include "calibration/fit/workload_fit.hpp"

namespace soctwin::api {

struct CalibrateWorkloadRequest {
    /// Captures, campaigns' folders, traces with kernel spans, or one table of runs.
    std::vector<std::string> captures;
    LogAccess access;
    /// Bundled names or files. By default they are those that the captures name. For a table, a workload is then
    /// inferred.
    std::optional<std::string> workload;
    std::optional<std::string> platform;
    /// Picks the rows of a table that has several workloads.
    std::optional<std::string> only_workload;
    /// The workload file to write.
    std::filesystem::path output;
};

/// One kernel's time on one device in one run.
struct FittedKernelTime {
    std::string run;
    WorkloadPart part;
    Seconds measured;
    /// As simulated without the fit, and with it.
    Seconds before;
    Seconds fitted;
};

struct CalibrateWorkloadResponse {
    /// The set-up that the corrections are written under.
    std::string setup;
    /// Their names.
    PerDevice<std::string> devices;
    WorkloadFit fit;
    /// The devices whose fit was no closer to the runs than the workload already was.
    std::vector<std::string> unchanged;
    std::vector<FittedKernelTime> times;
    /// The caveats of all the captures.
    Quality quality;
};

/// Fits a workload's correction factors to measured runs, and writes the corrected workload.
CalibrateWorkloadResponse calibrate_workload(const CalibrateWorkloadRequest& request, Listener& listener);

Json to_json(const CalibrateWorkloadResponse& response);

}  // namespace soctwin::api
