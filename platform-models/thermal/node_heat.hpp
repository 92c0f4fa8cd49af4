#pragma once

#include <algorithm>

#include "platform-models/description/thermal.hpp"

namespace soctwin {

/// Turns the power of cores into the heat of thermal nodes. The network must outlive it.
class NodeHeat {
public:
    explicit NodeHeat(const ThermalNetwork& network) : nodes_{&network.nodes}, direct_(network.nodes.size()) {}

    void clear() {
        std::fill(direct_.begin(), direct_.end(), Watts{});
        supplied_ = {};
    }

    void add(NodeId node, Watts power) {
        direct_[node] += power;
        supplied_ += power;
    }

    /// A device's power in equal parts for its cores. `heats` is the node of each.
    void spread(const std::vector<NodeId>& heats, Watts power) {
        for (const NodeId node : heats) add(node, power / static_cast<double>(heats.size()));
    }

    /// What was added to the node, and its share of the regulators' loss. Its background heat is the solver's matter.
    Watts operator[](NodeId node) const { return direct_[node] + (*nodes_)[node].supply_loss * supplied_; }

    template <typename Solver>
    void pass_to(Solver& solver) const {
        for (const NodeId node : direct_.ids()) solver.set_power(node, (*this)[node]);
    }

private:
    const PerNode<ThermalNode>* nodes_;
    PerNode<Watts> direct_;
    Watts supplied_;
};

}  // namespace soctwin
