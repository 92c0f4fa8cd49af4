#pragma once

#include "platform-models/governors/thermal_policy.hpp"
#include "platform-models/systemc/load_window.hpp"

namespace soctwin {

/// Runs one zone's policy. It sees only sensors, and it ticks with them.
class ThermalGovernor final : public sc_core::sc_module, public TickListener {
public:
    Ports<Thermometer> sensors{"sensors"};
    /// Every clock in the platform's order, then the fan.
    Ports<CoolingDevice> coolers{"coolers"};
    /// Every device, in the platform's order.
    Ports<LoadMeter> loads{"loads"};

    /// Unless it `throttles`, it only drives the fan.
    ThermalGovernor(const sc_core::sc_module_name& name, const Platform& platform, std::size_t zone, bool throttles,
                    EventKernel& kernel);

    void tick() override;

private:
    int cooler_of(const CoolingBinding& binding) const { return static_cast<int>(binding.action.clock.value_or(fan_)); }
    bool rose_to_a_trip(Celsius reading) const;
    void shut_down_if_critical(Celsius reading);
    void measure_loads();
    void run_policy(Celsius reading);

    const std::vector<Device>& devices_;
    const ThermalZone& zone_;
    std::size_t index_;
    std::size_t fan_;
    bool throttles_;
    EventKernel& kernel_;
    std::unique_ptr<ThermalPolicy> policy_;
    std::vector<CoolingBinding> bindings_;
    /// Per cooler.
    std::vector<std::size_t> requested_;
    sc_core::sc_time polling_;
    sc_core::sc_time passive_polling_;
    sc_core::sc_time next_poll_;
    Celsius last_reading_;
    sc_core::sc_time last_measured_;
    std::vector<LoadWindow> windows_;
};

}  // namespace soctwin
