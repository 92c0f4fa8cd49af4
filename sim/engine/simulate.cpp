#include "sim/engine/simulate.hpp"

#include "common/overrides.hpp"
#include "common/text/strings.hpp"
#include "sim/engine/network_balancer.hpp"

namespace soctwin {

CommandGraph lower(const Scenario& scenario) {
    const BalancedProgram balanced = balance_with_networks(scenario);
    return {balanced.program, balanced.found.shares};
}

Result simulate(const Scenario& scenario, TraceSink* trace) {
    auto [program, found] = balance_with_networks(scenario);
    if (found.result && trace == nullptr) return std::move(*found.result);
    return Simulation{{program, found.shares}, trace}.finish();
}

void refuse_if_steered(const Result& result, const std::string& key) {
    for (const std::string& steered : result.steered) {
        if (is_at_or_below(steered, key) || is_at_or_below(key, steered)) {
            throw InputError{"a policy sets " + quote(steered) +
                             " itself, so a value that is chosen here would not be the one that "
                             "runs; sweep the policy's tunables instead"};
        }
    }
}

}  // namespace soctwin
