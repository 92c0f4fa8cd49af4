#include "platform-models/governors/power_allocator.hpp"

#include <algorithm>
#include <cmath>

#include "platform-models/governors/threshold_throttle.hpp"
#include "platform-models/power/power_model.hpp"

namespace soctwin {

PowerAllocator::PowerAllocator(const ThermalZone& zone, const Platform& platform)
    : integral_cutoff_{zone.allocator.integral_cutoff} {
    for (const Trip& trip : zone.trips) {
        if (caps_a_clock(trip) && (control_ == nullptr || trip.temperature >= control_->temperature)) control_ = &trip;
    }
    for (const Trip& trip : zone.trips) {
        if ((!trip.passive && !caps_a_clock(trip)) || trip.temperature >= control_->temperature) continue;
        switch_on_ = std::min(switch_on_.value_or(trip.temperature), trip.temperature);
    }
    for (const CoolingAction& action : control_->actions) add_actor(action, zone, platform);
    const bool has_weights =
        std::any_of(actors_.begin(), actors_.end(), [](const Actor& actor) { return actor.weight > 0; });
    Watts least_power;
    for (Actor& actor : actors_) {
        if (!has_weights) actor.weight = 1;
        least_power += actor.cores * actor.core_power.back();
        most_power_ += actor.most();
    }

    const AllocatorTunables& tunables = zone.allocator;
    sustainable_power_ = tunables.sustainable_power.value_or(least_power);
    const WattsPerKelvin gain =
        sustainable_power_ / std::max(control_->temperature - switch_on_.value_or(Celsius{}), Kelvin{1e-3});
    k_po_ = tunables.k_po.value_or(gain);
    k_pu_ = tunables.k_pu.value_or(2 * gain);
    k_i_ = tunables.k_i.value_or(k_pu_ / 10);
    Seconds quickest{HUGE_VAL};
    for (const std::size_t sensor : zone.sensors)
        quickest = std::min(quickest, platform.thermal.sensors[sensor].period);
    const Seconds period = std::max(zone.passive_polling, quickest);
    k_d_ = tunables.k_d / (period / milliseconds(1));
}

void PowerAllocator::add_actor(const CoolingAction& action, const ThermalZone& zone, const Platform& platform) {
    const auto is_it = [&](const Actor& actor) { return actor.clock == action.clock; };
    if (!action.clock || std::any_of(actors_.begin(), actors_.end(), is_it)) return;
    Actor& actor = actors_.emplace_back();
    actor.clock = *action.clock;
    actor.least_state = action.least_state;
    if (!zone.allocator.contribution.empty()) actor.weight = zone.allocator.contribution[actor.clock];
    const Clock& clock = platform.clocks[actor.clock];
    actor.core_power.resize(action.most_state + 1);
    for (const Device& device : platform.devices) {
        if (device.clock != actor.clock) continue;
        actor.cores += static_cast<double>(device.cores);
        for (std::size_t state = 0; state <= action.most_state; ++state) {
            actor.core_power[state] +=
                static_cast<double>(device.cores) * dynamic_power(device.power, clock.points[clock.top() - state], 1);
        }
    }
    for (Watts& power : actor.core_power) power *= 1 / actor.cores;
}

Watts PowerAllocator::budget(Kelvin error) {
    if (error < integral_cutoff_ && std::abs((k_i_ * (error_sum_ + error)).value()) < most_power_.value())
        error_sum_ += error;
    const Watts power = sustainable_power_ + (error >= Kelvin{} ? k_pu_ : k_po_) * error + k_i_ * error_sum_ +
                        k_d_ * (error - last_error_);
    last_error_ = error;
    return std::clamp(power, Watts{}, most_power_);
}

void PowerAllocator::share_out(Watts budget) {
    Watts requested;
    for (const Actor& actor : actors_) requested += actor.weighted_request;
    Watts excess;
    Watts headroom;
    for (Actor& actor : actors_) {
        const Watts share = requested > Watts{} ? budget * (actor.weighted_request / requested) : Watts{};
        actor.grant = std::min(share, actor.most());
        excess += share - actor.grant;
        headroom += actor.most() - actor.grant;
    }
    if (headroom <= Watts{}) return;
    for (Actor& actor : actors_) actor.grant += (actor.most() - actor.grant) * std::min(excess / headroom, 1.0);
}

void PowerAllocator::decide(Celsius reading, std::vector<CoolingBinding>& bindings) {
    const auto actor_of = [&](const CoolingBinding& binding) -> Actor* {
        const auto is_it = [&](const Actor& actor) { return actor.clock == binding.action.clock; };
        const auto found = std::find_if(actors_.begin(), actors_.end(), is_it);
        return binding.trip == control_ && found != actors_.end() ? &*found : nullptr;
    };
    for (CoolingBinding& binding : bindings) {
        // Linux would leave a fan to another driver.
        if (!binding.action.clock) ThresholdThrottle::decide(reading, binding);
        Actor* actor = actor_of(binding);
        if (actor == nullptr) continue;
        binding.target.reset();
        actor->busy_cores = binding.busy_cores;
        const std::size_t state = std::min(binding.running_state, actor->core_power.size() - 1);
        actor->weighted_request = actor->weight * binding.busy_cores * actor->core_power[state];
    }
    if (switch_on_ && reading < *switch_on_) {
        error_sum_ = last_error_ = {};
        return;
    }
    share_out(budget(control_->temperature - reading));
    for (CoolingBinding& binding : bindings) {
        const Actor* actor = actor_of(binding);
        if (actor == nullptr) continue;
        std::size_t state = actor->least_state;
        while (state + 1 < actor->core_power.size() &&
               actor->busy_cores * actor->core_power[state] > actor->grant * (1 + 1e-9))
            ++state;
        binding.target = state;
    }
}

}  // namespace soctwin
