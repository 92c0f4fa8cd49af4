#pragma once

#include "platform-models/governors/thermal_policy.hpp"

namespace soctwin {

/// Linux's intelligent power allocation: a PID controller sets a budget, which the clocks share by what they ask for.
/// The zone must outlive it.
class PowerAllocator final : public ThermalPolicy {
public:
    /// The zone must have a trip that caps a clock.
    PowerAllocator(const ThermalZone& zone, const Platform& platform);

    bool needs_load() const override { return true; }
    void decide(Celsius reading, std::vector<CoolingBinding>& bindings) override;

private:
    /// A clock that the control trip caps.
    struct Actor {
        ClockId clock;
        double weight = 1;
        double cores = 0;
        /// The lower state of the map, under which it is never set while the zone is under control.
        std::size_t least_state = 0;
        /// Of one busy core, by cooling state.
        std::vector<Watts> core_power;

        /// Of the present run.
        double busy_cores = 0;
        Watts weighted_request;
        Watts grant;

        Watts most() const { return cores * core_power[least_state]; }
    };

    void add_actor(const CoolingAction& action, const ThermalZone& zone, const Platform& platform);
    Watts budget(Kelvin error);
    void share_out(Watts budget);

    const Trip* control_ = nullptr;
    /// Absent if the zone has one passive trip, and is always under control.
    std::optional<Celsius> switch_on_;
    std::vector<Actor> actors_;
    Watts most_power_;
    Watts sustainable_power_;
    WattsPerKelvin k_po_;
    WattsPerKelvin k_pu_;
    WattsPerKelvin k_i_;
    /// Per sample.
    WattsPerKelvin k_d_;
    Kelvin integral_cutoff_;

    Kelvin error_sum_;
    Kelvin last_error_;
};

}  // namespace soctwin
