#pragma once

#include <filesystem>

#include "api/simulation/trust_report.hpp"
#include "common/trace/trace_sink.hpp"

namespace soctwin::api {

struct SimulateRequest {
    ScenarioSource scenario;
    Draws draws = {};
    /// An HDF5 file for the trace. It is written only if the run finishes.
    std::optional<std::filesystem::path> trace_file = {};
    /// Receives the trace as the run goes, if it is not null. It must be new.
    TraceSink* trace_sink = nullptr;
};

struct SimulateResponse {
    soctwin::Scenario scenario;
    /// A run that stops early is a result too; its status says why.
    Result result;
    TrustReport trust;
};

/// Predicts the time, energy and temperature of one scenario. Throws an InputError if an override would change nothing.
SimulateResponse simulate(const SimulateRequest& request, Listener& listener);

Json to_json(const SimulateResponse& response);

}  // namespace soctwin::api
