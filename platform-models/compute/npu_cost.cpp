#include <cmath>

#include "platform-models/compute/layer_cost.hpp"

namespace soctwin {
namespace {

/// The array holds one tile of weights while all the pixels pass, and loads the next tile meanwhile, a row a cycle.
double array_cycles(const Npu& npu, const MatrixProducts& products) {
    if (products.macs() == 0) return 0;
    // Small groups of a convolution lie along its diagonal, side by side.
    const double side_by_side =
        std::max(std::floor(std::min(npu.rows / products.depth, npu.columns / products.columns)), 1.0);
    const double tiles = std::ceil(products.count / side_by_side) * std::ceil(products.depth / npu.rows) *
                         std::ceil(products.columns / npu.columns);
    return tiles * std::max(products.rows, npu.rows);
}

}  // namespace

/// Its transfers run beside its work, so it never waits for one miss, and the bus only caps its pace.
GroupCost npu_cost(const Npu& npu, const LayerDemand& layer, Bytes on_chip) {
    const double speed = npu.layers.speed.at(static_cast<std::size_t>(layer.precision));
    const LayerTraffic traffic = layer_traffic(layer, on_chip);
    GroupCost cost;
    cost.serial_cycles = std::max(array_cycles(npu, layer.products), layer.operations / npu.vector_lanes) / speed;
    // Multipliers that have nothing to do draw what stalled ones do.
    cost.waiting_cycles = cost.serial_cycles - layer.products.macs() / (npu.rows * npu.columns * speed);
    cost.traffic = traffic.all;
    cost.written = traffic.written;
    return cost;
}

}  // namespace soctwin
