#pragma once

#include "api/simulation/trust_report.hpp"
#include "sim/optimize/classify.hpp"

namespace soctwin::api {

struct ClassifyRequest {
    /// Its overrides may choose the devices, but not the split.
    ScenarioSource scenario;
};

struct ClassifyResponse {
    soctwin::Scenario scenario;
    /// With 0 %, 10 %, ... 100 % of the work on the CPU.
    SplitRuns runs;
    Classification classification;
    /// Of the even split, which uses both sides.
    TrustReport trust;

    /// The CPU's share in one of the runs.
    double cpu_share(std::size_t run) const { return static_cast<double>(run) / static_cast<double>(runs.size() - 1); }
};

/// Says whether a program gains from running on the CPU and the GPU at once.
ClassifyResponse classify(const ClassifyRequest& request, Listener& listener);

Json to_json(const ClassifyResponse& response);

}  // namespace soctwin::api
