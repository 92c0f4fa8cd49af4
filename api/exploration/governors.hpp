#pragma once

#include <functional>

#include "api/simulation/trust_report.hpp"
#include "common/trace/trace_sink.hpp"

namespace soctwin::api {

struct GovernorsRequest {
    ScenarioSource scenario;
    /// The names of the devices whose governor changes. If there are none, every CPU's does.
    std::vector<std::string> devices = {};
    /// Names or plug-ins, the baseline first. If there are none, all that fit the devices are tried.
    std::vector<std::string> governors = {};
    /// Each is tried with each governor. If there are none, a workload with programs tries cfs and eas.
    std::vector<std::string> schedulers = {};
    /// If set, it is asked before each of the `runs` for the sink of its trace. The sink before is then out of use.
    std::function<TraceSink*(std::size_t runs)> next_trace_sink = {};
};

/// The scenario under one governor and one scheduler.
struct GovernorRun {
    /// Either is empty if the scenario's own was kept.
    std::string governor;
    std::string scheduler;
    LoadedScenario loaded;
    /// What `simulate` needs, besides the governor, to start as this run did.
    std::vector<Override> start;
    Result result = {};

    /// "schedutil, eas".
    std::string name() const { return governor + (governor.empty() || scheduler.empty() ? "" : ", ") + scheduler; }
    ResultProvenance provenance() const { return provenance_of(loaded, result); }
};

struct GovernorsResponse {
    /// Those whose governor changed.
    std::vector<DeviceId> devices;
    std::vector<GovernorRun> runs;

    /// Of the runs that finished with the fewest missed deadlines, the cheapest; null if no cost is known.
    const GovernorRun* best(Objective objective) const;
};

/// Compares frequency governors and CPU schedulers on one scenario, from one starting temperature.
GovernorsResponse compare_governors(const GovernorsRequest& request, Listener& listener);

Json to_json(const GovernorsResponse& response);

}  // namespace soctwin::api
