#include "platform-models/systemc/thermal_governor.hpp"

#include <fmt/core.h>

#include "common/text/quantity_text.hpp"

namespace soctwin {

ThermalGovernor::ThermalGovernor(const sc_core::sc_module_name& name, const Platform& platform, std::size_t zone,
                                 bool throttles, EventKernel& kernel)
    : sc_module{name},
      devices_{platform.devices},
      zone_{platform.thermal.zones[zone]},
      index_{zone},
      fan_{platform.clocks.size()},
      throttles_{throttles},
      kernel_{kernel},
      policy_{make_thermal_policy(zone_, platform)},
      requested_(fan_ + 1, 0),
      polling_{to_time(zone_.polling)},
      passive_polling_{to_time(zone_.passive_polling)} {
    for (const Trip& trip : zone_.trips) {
        for (const CoolingAction& action : trip.actions) {
            if (throttles || !action.clock) bindings_.push_back({&trip, action, 0, std::nullopt});
        }
    }
}

void ThermalGovernor::tick() {
    Celsius hottest = sensors[0]->reading();
    for (int i = 1; i < sensors.size(); ++i) hottest = std::max(hottest, sensors[i]->reading());
    if (now() >= next_poll_ || (zone_.interrupts && rose_to_a_trip(hottest))) {
        if (throttles_) shut_down_if_critical(hottest);
        run_policy(hottest);
    }
    last_reading_ = hottest;
}

bool ThermalGovernor::rose_to_a_trip(Celsius reading) const {
    return std::any_of(zone_.trips.begin(), zone_.trips.end(), [&](const Trip& trip) {
        return last_reading_ < trip.temperature && reading >= trip.temperature;
    });
}

void ThermalGovernor::shut_down_if_critical(Celsius reading) {
    for (const Trip& trip : zone_.trips) {
        if (!trip.critical || reading < trip.temperature) continue;
        kernel_.stop(Outcome::shutdown,
                     fmt::format("critical shutdown: zone '{}' read {} at {:.3f} s, and its trip is {}", zone_.name,
                                 to_text(reading), to_seconds(now()).value(), to_text(trip.temperature)));
    }
}

void ThermalGovernor::measure_loads() {
    const Seconds elapsed = to_seconds(now() - std::exchange(last_measured_, now()));
    windows_.resize(devices_.size());
    for (CoolingBinding& binding : bindings_) {
        binding.busy_cores = 0;
        binding.running_state = coolers[cooler_of(binding)]->running_state();
    }
    for (std::size_t device = 0; device < devices_.size(); ++device) {
        const double busy_cores = windows_[device].advance(loads[static_cast<int>(device)]->usage(), elapsed).all_cores;
        for (CoolingBinding& binding : bindings_) {
            if (binding.action.clock == devices_[device].clock) binding.busy_cores += busy_cores;
        }
    }
}

void ThermalGovernor::run_policy(Celsius reading) {
    if (policy_->needs_load()) measure_loads();
    for (CoolingBinding& binding : bindings_) binding.present_state = coolers[cooler_of(binding)]->cooling_state();
    policy_->decide(reading, bindings_);
    bool is_passive = false;
    for (const CoolingBinding& binding : bindings_) {
        is_passive = is_passive || (binding.target && binding.action.clock);
        std::size_t state = 0;
        for (const CoolingBinding& other : bindings_) {
            if (other.action.clock == binding.action.clock) state = std::max(state, other.target.value_or(0));
        }
        std::size_t& requested = requested_[binding.action.clock.value_or(fan_)];
        if (state == requested) continue;
        requested = state;
        coolers[cooler_of(binding)]->request_cooling(index_, state);
    }
    next_poll_ = now() + (is_passive ? passive_polling_ : polling_);
}

}  // namespace soctwin
