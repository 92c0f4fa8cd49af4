#pragma once

#include <set>

#include "calibration/compare/compare.hpp"
#include "calibration/compare/measurements.hpp"
#include "common/overrides.hpp"

// Comparing a twin with a log or a whole campaign, as `compare` and a suite both do.
namespace soctwin {

/// The twin that logs are compared with.
struct Twin {
    /// A bundled name or a path, and its content.
    std::string platform;
    yaml::Node document;
    CompareOptions options;
};

/// One log, or the captures that repeat one experiment.
struct Experiment {
    std::string name;
    std::vector<std::filesystem::path> logs;
    /// In place of the captures' own.
    std::optional<std::string> workload = {};
    bool is_in_campaign = false;
    bool is_check = false;
    bool runs_a_workload = false;
};

/// Puts those that are given in place of a recorded scenario's own.
Overrides twin_overrides(const std::optional<std::string>& platform, const std::optional<std::string>& workload);

std::set<std::string> kernels_of(const yaml::Node& workload);

/// By name. Each takes the one of `workloads` that has its kernels. Throws an InputError if the folder holds no
/// capture, or none for one of the workloads.
std::vector<Experiment> experiments_in(const std::filesystem::path& folder, const std::vector<std::string>& workloads,
                                       const std::string& platform);

/// Whether the twin's platform, or that workload, was fitted to the log.
bool was_fitted(const Twin& twin, const std::optional<std::string>& workload, const LogRecord& log);

struct ComparedRun {
    LogRecord log;
    bool was_fitted = false;
    Comparison comparison;
};

ComparedRun compare_run(Measurement measurement, const Twin& twin, const std::optional<std::string>& workload);

/// The runs that count: those that no fit has seen, or all if there is none.
std::vector<const ComparedRun*> counted_runs(const std::vector<ComparedRun>& runs);

/// Each figure's median over the runs, of which there must be one or more. It holds no traces.
Comparison median_of(const std::vector<const ComparedRun*>& runs);

}  // namespace soctwin
