#pragma once

#include "platform-models/power/device_power.hpp"
#include "platform-models/systemc/held_value.hpp"
#include "platform-models/systemc/interfaces.hpp"

namespace soctwin {

/// One device's power, core by core: it meters the energy and passes the heat on.
/// Each tick brings leakage up to the present temperature.
class PowerMeter final : public sc_core::sc_module,
                         public PowerInput,
                         public TrafficInput,
                         public CorePowerInput,
                         public ClockListener,
                         public TickListener {
public:
    Port<HeatReceiver> heat{"heat"};

    /// The device must outlive it. A device that heats no node leaks as at `ambient`.
    PowerMeter(const sc_core::sc_module_name& name, const Device& device, const Clock& clock, std::size_t point,
               Celsius ambient);

    /// Sets the leakage for each core's temperature at the start, and returns each core's power.
    const std::vector<Watts>& start_at(const std::vector<Celsius>& cores);

    void set_activity(std::size_t busy_cores, double activity) override;
    /// For a recorded load, in which each core has its own.
    void set_activities(const std::vector<double>& per_core);
    void set_cores(const std::vector<double>& activity, const std::vector<Watts>& sleeping) override;
    void set_traffic(BytesPerSecond traffic) override;
    void set_ambient(Celsius ambient);
    /// For good.
    void switch_off();
    void clock_changed(ClockState state) override;
    void tick() override;

    Joules energy() const { return power_.integral(); }
    Watts power() const { return power_.value(); }

private:
    void update_leakage(const std::vector<Celsius>& cores);
    void update_power();
    void publish();

    const PowerModel& model_;
    /// By operating point.
    std::vector<DevicePower> powers_;
    std::size_t point_;
    /// Per core.
    std::vector<double> activity_;
    std::vector<double> leakage_growth_;
    std::vector<Watts> core_power_;
    /// Empty unless a scheduler runs the cores.
    std::vector<Watts> sleeping_;
    BytesPerSecond traffic_;
    HeldValue<Watts> power_;
    bool is_off_ = false;
};

}  // namespace soctwin
