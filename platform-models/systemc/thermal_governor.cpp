#include "platform-models/systemc/thermal_governor.hpp"

#include <fmt/core.h>

#include "common/text/quantity_text.hpp"

namespace soctwin {

ThermalGovernor::ThermalGovernor(const sc_core::sc_module_name& name, const ThermalZone& zone,
                                 std::unique_ptr<ThermalPolicy> policy, bool throttles)
    : sc_module{name},
      zone_{zone},
      throttles_{throttles},
      policy_{std::move(policy)},
      polling_{zone, to_time(zone.polling), to_time(zone.passive_polling)} {
    for (const Trip& trip : zone.trips) {
        if (throttles && caps_a_clock(trip)) watch_.emplace(trip.temperature);
        for (const CoolingAction& action : trip.actions) {
            if (!throttles && action.clock) continue;
            bindings_.push_back({&trip, action, 0, std::nullopt});
            bound_coolers_.push_back(&cooler_for(action.clock));
        }
    }
}

ThermalGovernor::Cooler& ThermalGovernor::cooler_for(std::optional<ClockId> clock) {
    const auto known =
        std::find_if(coolers.begin(), coolers.end(), [&](const Cooler& each) { return each.clock == clock; });
    if (known != coolers.end()) return *known;
    coolers.emplace_back().clock = clock;
    return coolers.back();
}

ZoneRest ThermalGovernor::tick(Celsius hottest) {
    if (watch_ && watch_->matters(hottest)) watch_->observe(to_seconds(now()), hottest, is_at_lowest_clocks());
    if (polling_.is_due(now(), hottest)) {
        if (throttles_) shut_down_if_critical(hottest);
        run_policy(hottest);
    }
    return rest_at(hottest);
}

ZoneRest ThermalGovernor::rest_at(Celsius reading) const {
    const bool runs_at_every_reading = polling_.next_poll() <= now();
    ZoneRest rest =
        runs_at_every_reading ? ZoneRest{policy_->ignored(reading, bindings_)} : ZoneRest{Band{}, polling_.next_poll()};
    for (const Trip& trip : zone_.trips) {
        if (runs_at_every_reading ? trip.critical : zone_.interrupts) rest.band.keep_side(trip.temperature, reading);
    }
    if (watch_) rest.band.high = std::min(rest.band.high, watch_->limit());
    if (!rest.band.holds(reading)) rest.until = now();
    return rest;
}

bool ThermalGovernor::is_at_lowest_clocks() const {
    for (std::size_t i = 0; i < bindings_.size(); ++i) {
        const CoolingAction& action = bindings_[i].action;
        if (action.clock && bound_coolers_[i]->device->running_state() < action.most_state) return false;
    }
    return true;
}

void ThermalGovernor::shut_down_if_critical(Celsius reading) {
    for (const Trip& trip : zone_.trips) {
        if (!trip.critical || reading < trip.temperature) continue;
        run->stop(Outcome::shutdown,
                  fmt::format("critical shutdown: zone '{}' read {} at {:.3f} s, and its trip is {}", zone_.name,
                              to_text(reading), to_seconds(now()).value(), to_text(trip.temperature)));
    }
}

void ThermalGovernor::measure_loads() {
    const Seconds elapsed = to_seconds(now() - std::exchange(last_measured_, now()));
    for (Cooler& cooler : coolers) {
        cooler.windows.resize(cooler.loads.size());
        double busy_cores = 0;
        for (std::size_t i = 0; i < cooler.loads.size(); ++i) {
            busy_cores += cooler.windows[i].advance(cooler.loads[i]->usage(), elapsed).all_cores;
        }
        for (CoolingBinding& binding : bindings_) {
            if (binding.action.clock != cooler.clock) continue;
            binding.busy_cores = busy_cores;
            binding.running_state = cooler.device->running_state();
        }
    }
}

void ThermalGovernor::run_policy(Celsius reading) {
    if (policy_->needs_load()) measure_loads();
    for (std::size_t i = 0; i < bindings_.size(); ++i)
        bindings_[i].present_state = bound_coolers_[i]->device->cooling_state();
    policy_->decide(reading, bindings_);
    bool is_passive = false;
    for (Cooler& cooler : coolers) {
        const std::optional<std::size_t> target = highest_target(bindings_, cooler.clock);
        is_passive = is_passive || (target && cooler.clock);
        if (target.value_or(0) == cooler.requested) continue;
        cooler.requested = target.value_or(0);
        cooler.device->request_cooling(*this, cooler.requested);
    }
    polling_.ran_policy(now(), is_passive);
}

}  // namespace soctwin
