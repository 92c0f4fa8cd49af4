#pragma once

#include <map>

#include "platform-models/description/conditions.hpp"
#include "platform-models/systemc/clock_domain.hpp"
#include "platform-models/systemc/cpu_scheduler.hpp"
#include "platform-models/systemc/device_module.hpp"
#include "platform-models/systemc/frequency_governor.hpp"
#include "platform-models/systemc/run_monitor.hpp"
#include "platform-models/systemc/thermal_governor.hpp"
#include "platform-models/systemc/thermal_module.hpp"
#include "platform-models/systemc/ticker.hpp"

namespace soctwin {

/// A platform as one module, with its parts wired and at their start state. Whatever drives it binds to its
/// processors and its monitor. The platform must outlive it.
class Soc final : public sc_core::sc_module {
public:
    Soc(const sc_core::sc_module_name& name, const Platform& platform, const Conditions& conditions);

    const Platform& platform() const { return platform_; }
    RunMonitor& monitor() { return monitor_; }
    ThermalModule& thermal() { return *thermal_; }
    ClockDomain& clock(ClockId id) { return *clocks_[id]; }
    DeviceModule& device(DeviceId id) { return *devices_[id]; }
    Processor& processor(DeviceId id) { return devices_[id]->processor.value(); }
    DramBus& bus(MemoryId id) { return devices_[platform_.memories[id]]->bus.value(); }
    /// Null if the conditions have no scheduling.
    CpuScheduler* scheduler() { return scheduler_.get(); }
    const ThermalGovernor& zone(std::size_t index) const { return *zones_[index]; }
    ThermalModule::Sensor& sensor(std::size_t index) { return thermal_->sensor(index); }

    /// Of the devices on one clock's rail: now, and since time 0.
    Watts rail_power(ClockId clock) const;
    Joules rail_energy(ClockId clock) const;

    /// What a user of the board can set: the clock, or the ceiling of a governor that follows the load.
    void set_frequency(ClockId clock, std::size_t point);

    /// The devices stop working and draw nothing. The sensors go on, so the board can be seen to cool.
    void switch_off();

    /// What the governors' policies are shown.
    void set_board(plugin::Board& board);

private:
    void add_thermal_network(const Conditions& conditions);
    void add_devices(const Conditions& conditions);
    void add_scheduler(const CpuScheduling& scheduling);
    void connect_heat();
    void add_zone(const ThermalZone& zone, bool throttles);
    void add_frequency_governor(ClockId id, const Conditions& conditions);
    Ticker& ticker(Seconds period);

    const Platform& platform_;
    RunMonitor monitor_{"monitor"};
    std::optional<ThermalModule> thermal_;
    PerClock<std::unique_ptr<ClockDomain>> clocks_;
    PerDevice<std::unique_ptr<DeviceModule>> devices_;
    std::vector<std::unique_ptr<ThermalGovernor>> zones_;
    /// Null for a clock that is held.
    PerClock<std::unique_ptr<FrequencyGovernor>> governors_;
    std::unique_ptr<CpuScheduler> scheduler_;
    std::map<Seconds, std::unique_ptr<Ticker>> tickers_;
};

}  // namespace soctwin
