#pragma once

#include <numeric>
#include <vector>

#include "platform-models/thermal/modes.hpp"

namespace soctwin {

/// Advances an RC network exactly for piecewise-constant power, however long the step or stiff the
/// network. It starts at ambient, with only the nodes' background heat.
class ModalSolver {
public:
    ModalSolver(const ThermalNetwork& network, Celsius ambient, std::size_t fan_level = 0);

    std::size_t size() const { return state_.size(); }

    /// The heat into a node from now on, beyond its background.
    void set_power(NodeId node, Watts power) {
        power_changed_ |= power != power_[node];
        power_[node] = power;
    }
    /// Temperatures carry over.
    void set_fan_level(std::size_t level);
    void set_ambient(Celsius ambient);
    void advance(Seconds step);
    /// Jumps to the steady state of the present power.
    void settle();

    Celsius temperature(NodeId node) const {
        const double* shape = &modes().shape[node.index() * size()];
        // Free to reorder the sum, this takes half the instructions of inner_product.
        return ambient_ + Kelvin{std::transform_reduce(state_.begin(), state_.end(), shape, 0.0)};
    }
    PerNode<Celsius> temperatures() const;
    void set_temperatures(const PerNode<Celsius>& temperatures);

    const ThermalModes& modes() const { return modes_[fan_level_]; }
    /// Of each mode.
    const std::vector<double>& amplitudes() const { return state_; }

private:
    void update_steady_state();

    Celsius ambient_;
    PerNode<ThermalNode> nodes_;
    std::vector<ThermalModes> modes_;
    std::size_t fan_level_;
    PerNode<Watts> power_;
    std::vector<double> state_;
    std::vector<double> steady_state_;
    bool power_changed_ = true;
    /// Most steps are as long as the one before, so their exponentials are kept.
    Seconds last_step_{-1};
    std::vector<double> decay_;
};

}  // namespace soctwin
