#pragma once

#include <memory>

#include "platform-models/description/thermal.hpp"

namespace soctwin {

/// Advances an RC network that is too large to decompose into modes, by sparse solves. It is accurate to about a
/// millionth of each change, however long the step or stiff the network. It starts at ambient, with the fan off.
class SparseSolver {
public:
    SparseSolver(const ThermalNetwork& network, Celsius ambient);
    ~SparseSolver();
    SparseSolver(const SparseSolver&) = delete;
    SparseSolver& operator=(const SparseSolver&) = delete;

    std::size_t size() const { return rise_k_.size(); }

    /// The heat into a node from now on, beyond its background.
    void set_power(NodeId node, Watts power) { power_w_[node.index()] = power.value(); }
    /// A step of another length than the last costs a factorisation.
    void advance(Seconds step);
    /// Jumps to the steady state of the present power.
    void settle();

    Celsius temperature(NodeId node) const { return ambient_ + Kelvin{rise_k_[node.index()]}; }
    void set_temperatures(const PerNode<Celsius>& temperatures);

private:
    struct Matrices;

    Celsius ambient_;
    std::vector<double> power_w_;
    std::vector<double> rise_k_;
    std::unique_ptr<Matrices> matrices_;
};

}  // namespace soctwin
