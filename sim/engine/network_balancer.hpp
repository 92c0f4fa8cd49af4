#pragma once

#include "sim/engine/balancer.hpp"

namespace soctwin {

struct BalancedProgram {
    std::shared_ptr<const Program> program;
    Balance found;
};

/// Costs and balances a workload. If a trial run throttles, its networks are planned again at the clocks that the run
/// held. The scenario must outlive the program.
BalancedProgram balance_with_networks(const Scenario& scenario);

}  // namespace soctwin
