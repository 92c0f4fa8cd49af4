#pragma once

#include <deque>

#include "platform-models/governors/limit_watch.hpp"
#include "platform-models/governors/thermal_policy.hpp"
#include "platform-models/governors/zone_polling.hpp"
#include "platform-models/systemc/load_window.hpp"

namespace soctwin {

/// Runs one zone's policy. It sees only sensors, and it ticks with them.
class ThermalGovernor final : public sc_core::sc_module, public ZoneListener {
public:
    /// The ports to one clock or fan that the zone's trips act on.
    struct Cooler {
        /// Absent for the fan.
        std::optional<ClockId> clock;
        Port<CoolingDevice> device;
        /// The devices on the clock.
        Ports<LoadMeter> loads;

        std::size_t requested = 0;
        std::vector<LoadWindow> windows;
    };

    std::deque<Cooler> coolers;
    Port<RunControl> run;

    /// The zone must outlive it. Unless it `throttles`, it only drives the fan.
    ThermalGovernor(const sc_core::sc_module_name& name, const ThermalZone& zone, std::unique_ptr<ThermalPolicy> policy,
                    bool throttles);

    ZoneRest tick(Celsius hottest) override;
    /// Over its hottest trip that caps a clock, if there was one to speak of.
    std::optional<Overshoot> overshoot() const { return watch_ ? watch_->longest() : std::nullopt; }

private:
    Cooler& cooler_for(std::optional<ClockId> clock);
    void shut_down_if_critical(Celsius reading);
    ZoneRest rest_at(Celsius reading) const;
    void measure_loads();
    bool is_at_lowest_clocks() const;
    void run_policy(Celsius reading);

    const ThermalZone& zone_;
    bool throttles_;
    std::unique_ptr<ThermalPolicy> policy_;
    std::vector<CoolingBinding> bindings_;
    /// Parallel to the bindings.
    std::vector<Cooler*> bound_coolers_;
    ZonePolling<sc_core::sc_time> polling_;
    sc_core::sc_time last_measured_;
    std::optional<LimitWatch> watch_;
};

}  // namespace soctwin
