#include "platform-models/systemc/thermal_module.hpp"

#include <fmt/core.h>

#include "common/text/quantity_text.hpp"

namespace soctwin {

void ThermalModule::Input::set_heat(const std::vector<Watts>& per_core) {
    network_.catch_up();
    for (std::size_t core = 0; core < heat_.size(); ++core) heat_[core] = per_core[core];
    network_.heat_changed_ = true;
}

const std::vector<Celsius>& ThermalModule::Input::temperatures() {
    for (std::size_t core = 0; core < nodes_.size(); ++core) {
        const bool shares_node = core > 0 && nodes_[core] == nodes_[core - 1];
        temperatures_[core] = shares_node ? temperatures_[core - 1] : network_.temperature(nodes_[core]);
    }
    return temperatures_;
}

void ThermalModule::Input::add_to(NodeHeat& heat) const {
    for (std::size_t core = 0; core < nodes_.size(); ++core) heat.add(nodes_[core], heat_[core]);
}

ThermalModule::ThermalModule(const sc_core::sc_module_name& name, const Thermal& thermal, ModalSolver solver)
    : sc_module{name},
      thermal_{thermal},
      solver_{std::move(solver)},
      heat_{thermal.network},
      least_fan_level_{thermal.fan_level} {}

void ThermalModule::solve() {
    if (heat_changed_) {
        heat_changed_ = false;
        heat_.clear();
        for (const Input& input : inputs_) input.add_to(heat_);
        heat_.pass_to(solver_);
    }
    solver_.advance(to_seconds(now() - solved_until_));
    solved_until_ = now();
}

Celsius ThermalModule::temperature(NodeId node) {
    catch_up();
    // Past this the run ends at the next tick; until then leakage must not overflow.
    return std::min(solver_.temperature(node), thermal_.runaway);
}

void ThermalModule::request_cooling(const sc_core::sc_object& requester, std::size_t state) {
    catch_up();
    fan_.set(requester, state);
    solver_.set_fan_level(cooling_state());
}

void ThermalModule::set_fan_level(std::size_t level) {
    catch_up();
    least_fan_level_ = level;
    solver_.set_fan_level(cooling_state());
}

void ThermalModule::set_ambient(Celsius ambient) {
    catch_up();
    solver_.set_ambient(ambient);
}

void ThermalModule::tick() {
    catch_up();
    for (const NodeId node : thermal_.network.nodes.ids()) {
        // Written so that a NaN fails too.
        if (solver_.temperature(node) <= thermal_.runaway) continue;
        run->stop(Outcome::runaway,
                  fmt::format("thermal runaway: node '{}' passed {} at {:.3f} s", thermal_.network.nodes[node].name,
                              to_text(thermal_.runaway), to_seconds(now()).value()));
        return;
    }
}

}  // namespace soctwin
