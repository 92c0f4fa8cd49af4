#pragma once

#include <deque>

#include "platform-models/systemc/cooling_requests.hpp"
#include "platform-models/systemc/interfaces.hpp"
#include "platform-models/thermal/modal_solver.hpp"
#include "platform-models/thermal/node_heat.hpp"

namespace soctwin {

/// The RC network with its fan. It catches up with the present whenever it is read or its input
/// changes. Each tick checks for runaway.
class ThermalModule final : public sc_core::sc_module,
                            public NodeTemperatures,
                            public CoolingDevice,
                            public TickListener {
public:
    Port<RunControl> run{"run"};

    /// `solver` is that of `thermal.network`, at the start temperatures. `thermal` must outlive this.
    ThermalModule(const sc_core::sc_module_name& name, const Thermal& thermal, ModalSolver solver);

    /// For a device whose cores heat those nodes.
    HeatReceiver& add_input(std::vector<NodeId> nodes) { return inputs_.emplace_back(*this, std::move(nodes)); }

    Celsius temperature(NodeId node) override;
    void request_cooling(const sc_core::sc_object& requester, std::size_t state) override;
    std::size_t cooling_state() const override { return std::max(least_fan_level_, fan_.highest()); }
    /// The level at which the fan runs unless a trip asks for more.
    void set_fan_level(std::size_t level);
    void set_ambient(Celsius ambient);
    void tick() override;

private:
    class Input final : public HeatReceiver {
    public:
        Input(ThermalModule& network, std::vector<NodeId> nodes)
            : network_{network}, nodes_{std::move(nodes)}, heat_(nodes_.size()), temperatures_(nodes_.size()) {}

        void set_heat(const std::vector<Watts>& per_core) override;
        const std::vector<Celsius>& temperatures() override;
        void add_to(NodeHeat& heat) const;

    private:
        ThermalModule& network_;
        /// Per core.
        std::vector<NodeId> nodes_;
        std::vector<Watts> heat_;
        std::vector<Celsius> temperatures_;
    };

    void catch_up() {
        if (now() != solved_until_) solve();
    }
    void solve();

    const Thermal& thermal_;
    ModalSolver solver_;
    sc_core::sc_time solved_until_;
    std::deque<Input> inputs_;
    NodeHeat heat_;
    bool heat_changed_ = false;
    std::size_t least_fan_level_;
    CoolingRequests fan_;
};

}  // namespace soctwin
