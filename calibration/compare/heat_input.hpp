#pragma once

#include "calibration/compare/timeline.hpp"

namespace soctwin {

/// The heat into each node beyond its background: a row per step and a column per node.
struct HeatInput {
    std::size_t nodes = 0;
    std::vector<Watts> heat;

    std::size_t steps() const { return nodes == 0 ? 0 : heat.size() / nodes; }
    const Watts* row(std::size_t step) const { return &heat[step * nodes]; }
    Watts at(std::size_t step, NodeId node) const { return row(step)[node.index()]; }
};

/// A node's sensor's readings less the offset, or the mean over all sensors where it has none.
/// `readings_c` is per sensor, and may have gaps.
PerNode<Series> node_temperatures(const Platform& platform, const std::vector<Series>& readings_c, std::size_t steps);

/// Shares each measured rail among its cores: each gets its modelled idle power, and the rest goes by
/// utilization. Rails that were not measured share what the board's meter leaves, or else follow the power
/// model. What the board draws beyond its rails heats the nodes that have a background or a supply loss.
/// `readings_c` only sets how much of a rail is leakage.
HeatInput heat_input(const Platform& platform, const Timeline& line, const std::vector<Series>& readings_c);

/// What a board draws beside its devices: background + supply_loss × their power.
struct BoardOverhead {
    Watts background;
    double supply_loss = 0;
};

BoardOverhead board_overhead(const ThermalNetwork& network);

}  // namespace soctwin
