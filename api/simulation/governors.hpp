#pragma once

#include "api/simulation/trust_report.hpp"

namespace soctwin::api {

struct GovernorsRequest {
    ScenarioSource scenario;
    /// The names of the devices whose governor changes. If there are none, every CPU's does.
    std::vector<std::string> devices = {};
    /// Names or plug-ins, the baseline first. If there are none, all that fit the devices are tried.
    std::vector<std::string> governors = {};
};

/// The scenario under one governor.
struct GovernorRun {
    std::string governor;
    LoadedScenario loaded;
    /// What `simulate` needs, besides the governor, to start as this run did.
    std::vector<Override> start;
    Result result = {};

    ResultProvenance provenance() const { return provenance_of(loaded, result); }
};

struct GovernorsResponse {
    /// Those whose governor changed.
    std::vector<DeviceId> devices;
    std::vector<GovernorRun> runs;

    /// Of the runs that finished with the fewest missed deadlines, the cheapest; null if no cost is known.
    const GovernorRun* best(Objective objective) const;
};

/// Compares frequency governors on one scenario, from one starting temperature.
GovernorsResponse compare_governors(const GovernorsRequest& request, Listener& listener);

Json to_json(const GovernorsResponse& response);

}  // namespace soctwin::api
