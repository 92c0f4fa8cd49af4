#include "platform-models/systemc/thermal_module.hpp"

#include <fmt/core.h>

#include "common/text/quantity_text.hpp"

namespace soctwin {

ThermalModule::ThermalModule(const sc_core::sc_module_name& name, const Platform& platform, Celsius ambient,
                             EventKernel& kernel)
    : sc_module{name},
      thermal_{platform.thermal},
      devices_{platform.devices},
      kernel_{kernel},
      solver_{thermal_.network, ambient, thermal_.fan_level},
      node_heat_(solver_.size()) {
    for (const Device& device : devices_) heat_.emplace_back(device.heats.size());
}

void ThermalModule::pass_heat_on() {
    if (!heat_changed_) return;
    heat_changed_ = false;
    std::fill(node_heat_.begin(), node_heat_.end(), Watts{});
    Watts supplied;
    for (std::size_t device = 0; device < heat_.size(); ++device) {
        const std::vector<std::size_t>& nodes = devices_[device].heats;
        for (std::size_t core = 0; core < nodes.size(); ++core) {
            node_heat_[nodes[core]] += heat_[device][core];
            supplied += heat_[device][core];
        }
    }
    for (std::size_t node = 0; node < node_heat_.size(); ++node) {
        solver_.set_power(node, node_heat_[node] + thermal_.network.nodes[node].supply_loss * supplied);
    }
}

void ThermalModule::catch_up() {
    if (now() == solved_until_) return;
    pass_heat_on();
    solver_.advance(to_seconds(now() - solved_until_));
    solved_until_ = now();
}

void ThermalModule::set_heat(std::size_t device, const std::vector<Watts>& per_core) {
    catch_up();
    std::vector<Watts>& heat = heat_[device];
    for (std::size_t core = 0; core < heat.size(); ++core) heat[core] = per_core[core];
    heat_changed_ = true;
}

Celsius ThermalModule::temperature(std::size_t node) {
    catch_up();
    // Past this the run ends at the next tick; until then leakage must not overflow.
    return std::min(solver_.temperature(node), thermal_.runaway);
}

void ThermalModule::request_cooling(std::size_t zone, std::size_t state) {
    catch_up();
    fan_.set(zone, state);
    solver_.set_fan_level(cooling_state());
}

void ThermalModule::tick() {
    catch_up();
    for (std::size_t node = 0; node < solver_.size(); ++node) {
        // Written so that a NaN fails too.
        if (solver_.temperature(node) <= thermal_.runaway) continue;
        kernel_.stop(Outcome::runaway,
                     fmt::format("thermal runaway: node '{}' passed {} at {:.3f} s", thermal_.network.nodes[node].name,
                                 to_text(thermal_.runaway), to_seconds(now()).value()));
        return;
    }
}

void ThermalModule::set_temperatures(const std::vector<Celsius>& nodes) { solver_.set_temperatures(nodes); }

std::vector<Celsius> ThermalModule::settle() {
    pass_heat_on();
    solver_.settle();
    return solver_.temperatures();
}

}  // namespace soctwin
