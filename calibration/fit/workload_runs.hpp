#pragma once

#include <filesystem>

#include "calibration/fit/workload_fit.hpp"
#include "common/overrides.hpp"
#include "common/trace/trace.hpp"
#include "common/yaml/node.hpp"

namespace soctwin {

struct RecordedRun {
    TimedRun measured;
    /// The workload as the user named it, before the run's sizes and iterations were set on it.
    yaml::Node workload;
    /// What the user should know before trusting the fit.
    std::vector<std::string> warnings;
};

/// A trace's own scenario, resolved. `overrides` may name another platform and workload, which then runs at
/// the trace's sizes. `name` is for messages.
yaml::Node recorded_scenario(const Trace& trace, const std::string& name, const Overrides& overrides);

/// That scenario with the trace's kernel times and rail powers.
RecordedRun read_recorded_run(const Trace& trace, const std::string& name, const Overrides& overrides);

/// The workload file with the fit as its corrections for the scenario's set-up. It stands alone, so
/// that a later change to the file it came from cannot put its demand and factors out of step.
yaml::Node corrected_workload(yaml::Node workload, const WorkloadFit& fit, const Scenario& scenario,
                              const yaml::Provenance& provenance, const std::filesystem::path& destination);

/// `{compute: ..., stall: ..., ...}`, with four digits.
yaml::Node factors_node(const FittedFactors& factors, const yaml::Provenance& provenance, bool with_errors);

}  // namespace soctwin
