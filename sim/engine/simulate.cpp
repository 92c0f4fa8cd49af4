#include "sim/engine/simulate.hpp"

#include "sim/engine/balancer.hpp"

namespace soctwin {

CommandGraph lower(const Scenario& scenario) {
    const auto program = std::make_shared<const Program>(scenario);
    return {program, balance(program).shares};
}

Result simulate(const Scenario& scenario, TraceSink* trace) {
    const auto program = std::make_shared<const Program>(scenario);
    Balance found = balance(program);
    if (found.result && trace == nullptr) return std::move(*found.result);
    return Simulation{{program, found.shares}, trace}.finish();
}

}  // namespace soctwin
