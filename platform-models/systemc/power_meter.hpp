#pragma once

#include "platform-models/systemc/held_value.hpp"
#include "platform-models/systemc/interfaces.hpp"

namespace soctwin {

/// One device's power, core by core: it meters the energy and passes the heat on.
/// Each tick brings leakage up to the present temperature.
class PowerMeter final : public sc_core::sc_module, public PowerInput, public ClockListener, public TickListener {
public:
    Port<HeatNetwork> heat{"heat"};

    PowerMeter(const sc_core::sc_module_name& name, const Platform& platform, std::size_t device, std::size_t point,
               Celsius ambient);

    void set_activity(std::size_t busy_cores, double activity) override;
    /// For a recorded load, in which each core has its own.
    void set_activities(const std::vector<double>& per_core);
    void set_traffic(BytesPerSecond traffic) override;
    void clock_changed(ClockState state) override;
    void tick() override;

    /// Sets leakage for these node temperatures and returns each core's power. For use before the run.
    const std::vector<Watts>& power_at(const std::vector<Celsius>& nodes);
    /// The same at another operating point than its clock's.
    std::vector<Watts> power_at(const std::vector<Celsius>& nodes, std::size_t point);
    Joules energy() const { return power_.integral(); }
    Watts power() const { return power_.value(); }

private:
    /// The terms of one core's power at one operating point.
    struct PointPower {
        Watts idle;
        Watts busy;
        Watts leakage;
        /// Of the whole device.
        Watts base;
        JoulesPerByte transfer_energy;
    };

    template <typename TemperatureOf>
    void update_leakage(TemperatureOf temperature_of);
    void update_power();
    void publish();

    const Device& device_;
    std::size_t index_;
    std::size_t point_;
    std::vector<PointPower> points_;
    /// Per core.
    std::vector<double> activity_;
    std::vector<double> leakage_growth_;
    std::vector<Watts> core_power_;
    BytesPerSecond traffic_;
    HeldValue<Watts> power_;
};

}  // namespace soctwin
