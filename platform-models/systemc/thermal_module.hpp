#pragma once

#include "platform-models/systemc/cooling_requests.hpp"
#include "platform-models/systemc/interfaces.hpp"
#include "platform-models/thermal/modal_solver.hpp"

namespace soctwin {

/// The RC network with its fan. It catches up with the present whenever it is read or its input
/// changes. Each tick checks for runaway.
class ThermalModule final : public sc_core::sc_module, public HeatNetwork, public CoolingDevice, public TickListener {
public:
    ThermalModule(const sc_core::sc_module_name& name, const Platform& platform, Celsius ambient, EventKernel& kernel);

    void set_heat(std::size_t device, const std::vector<Watts>& per_core) override;
    Celsius temperature(std::size_t node) override;
    void request_cooling(std::size_t zone, std::size_t state) override;
    std::size_t cooling_state() const override { return std::max(thermal_.fan_level, fan_.highest()); }
    void tick() override;

    /// For setting the start state.
    void set_temperatures(const std::vector<Celsius>& nodes);
    /// Jumps to the steady state of the present heat, and returns it.
    std::vector<Celsius> settle();

private:
    void catch_up();
    void pass_heat_on();

    const Thermal& thermal_;
    const std::vector<Device>& devices_;
    EventKernel& kernel_;
    ModalSolver solver_;
    sc_core::sc_time solved_until_;
    /// Per device and core.
    std::vector<std::vector<Watts>> heat_;
    std::vector<Watts> node_heat_;
    bool heat_changed_ = false;
    CoolingRequests fan_;
};

}  // namespace soctwin
