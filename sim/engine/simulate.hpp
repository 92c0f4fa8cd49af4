#pragma once

#include "sim/engine/simulation.hpp"

namespace soctwin {

/// Costs a scenario's workload, balances it if it asks for that, and lowers it. The scenario must outlive the graph.
CommandGraph lower(const Scenario& scenario);

/// A whole `Simulation` of the scenario.
Result simulate(const Scenario& scenario, TraceSink* trace = nullptr);

/// For a study that chooses the scenario's `key`. Throws an InputError if a policy set it while the run went on.
void refuse_if_steered(const Result& result, const std::string& key);

}  // namespace soctwin
