#pragma once

#include "platform-models/power/device_power.hpp"
#include "platform-models/systemc/interfaces.hpp"

namespace soctwin {

/// Turns one device's clock and activity into what its cores draw, and passes that on to the thermal network. Cores
/// that heat the same node are one source, unless each can sleep by itself.
class PowerMeter final : public sc_core::sc_module,
                         public PowerInput,
                         public TrafficInput,
                         public CorePowerInput,
                         public ClockListener {
public:
    Port<HeatReceiver> heat;

    /// The device and its clock must outlive it. Only one that `is_scheduled` takes `set_cores`.
    PowerMeter(const sc_core::sc_module_name& name, const Device& device, const Clock& clock, std::size_t point,
               bool is_scheduled);

    /// For each source: the node that it heats, and what it draws now.
    const std::vector<std::optional<NodeId>>& nodes() const { return nodes_; }
    const std::vector<PowerDraw>& draws() const { return draws_; }

    void set_activity(std::size_t busy_cores, double activity) override;
    /// For a recorded load, in which each core has its own.
    void set_activities(const std::vector<double>& per_core);
    void set_cores(const std::vector<double>& activity, const std::vector<Watts>& sleeping) override;
    void set_traffic(BytesPerSecond traffic) override;
    /// It draws nothing for the rest of the run.
    void switch_off();
    void clock_changed(ClockState state) override;
    /// The same, but the heat changes only with the next activity. Returns whether the draws have changed.
    bool take_clock(ClockState state);

    Joules energy() { return heat->energy(); }
    Watts power() { return heat->power(); }

private:
    struct Source {
        double first_core;
        double cores = 0;
        /// Its draw without activity or leakage.
        Watts idle = {};
        /// The sum over its cores.
        double activity = 0;
        /// What its idle state draws; infinite while it is in none.
        Watts sleeping{HUGE_VAL};
    };

    const DevicePower* power_at(std::size_t point);
    void update_draws();
    void publish();

    const Device& device_;
    const Clock& clock_;
    /// For each operating point that has been used, and for the present one.
    std::vector<std::optional<DevicePower>> powers_;
    const DevicePower* power_ = nullptr;
    std::vector<Source> sources_;
    std::vector<std::optional<NodeId>> nodes_;
    std::vector<PowerDraw> draws_;
    BytesPerSecond traffic_;
    bool is_off_ = false;
};

}  // namespace soctwin
