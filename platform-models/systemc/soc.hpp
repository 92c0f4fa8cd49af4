#pragma once

#include <map>

#include "platform-models/description/conditions.hpp"
#include "platform-models/systemc/clock_domain.hpp"
#include "platform-models/systemc/dram_bus.hpp"
#include "platform-models/systemc/frequency_governor.hpp"
#include "platform-models/systemc/power_meter.hpp"
#include "platform-models/systemc/processor.hpp"
#include "platform-models/systemc/sensor_module.hpp"
#include "platform-models/systemc/thermal_governor.hpp"
#include "platform-models/systemc/thermal_module.hpp"
#include "platform-models/systemc/ticker.hpp"

namespace soctwin {

/// A platform's modules, wired and at their start state, with the event kernel that runs them.
/// Whatever drives them is created after this and destroyed before it. Indices are the platform's,
/// which must outlive this.
class Soc {
public:
    Soc(const Platform& platform, const Conditions& conditions);

    const Platform& platform() const { return platform_; }
    EventKernel& kernel() { return kernel_; }
    ThermalModule& thermal() { return thermal_; }
    DramBus& bus() { return bus_; }
    ClockDomain& clock(std::size_t index) { return *clocks_[index]; }
    Processor& processor(std::size_t device) { return *processors_[device]; }
    PowerMeter& meter(std::size_t device) { return *meters_[device]; }
    SensorModule& sensor(std::size_t index) { return *sensors_[index]; }

    /// Drawn so far by the devices on one clock's rail.
    Joules rail_energy(std::size_t clock) const;

private:
    void add_devices(const Conditions& conditions);
    std::vector<Celsius> start_temperatures(const Conditions& conditions);
    std::vector<Celsius> idle_equilibrium(const Conditions& conditions);
    void add_governors(bool throttle);
    void add_frequency_governor(std::size_t index, const Conditions& conditions);
    LoadMeter& load_meter(std::size_t device);
    Ticker& ticker(Seconds period);

    const Platform& platform_;
    EventKernel kernel_;
    ThermalModule thermal_;
    DramBus bus_;
    std::vector<std::unique_ptr<ClockDomain>> clocks_;
    std::vector<std::unique_ptr<PowerMeter>> meters_;
    std::vector<std::unique_ptr<Processor>> processors_;
    std::vector<std::unique_ptr<SensorModule>> sensors_;
    std::vector<std::unique_ptr<ThermalGovernor>> governors_;
    std::vector<std::unique_ptr<FrequencyGovernor>> frequency_governors_;
    std::map<Seconds, std::unique_ptr<Ticker>> tickers_;
};

}  // namespace soctwin
