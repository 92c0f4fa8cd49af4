#pragma once

#include "common/layer_demand.hpp"
#include "platform-models/compute/group_cost.hpp"

namespace soctwin {

/// The type or the operator that keeps the device from running the layer. Empty if it can.
std::string missing_for(const Device& device, const LayerDemand& layer);

/// What one of a layer's `groups` equal parts takes of one core, on any kind of processor.
GroupCost layer_cost(const Device& device, const LayerDemand& layer, double groups);

/// A layer's DRAM traffic behind a cache or a scratchpad of that size, and how much of it is written.
struct LayerTraffic {
    Bytes all;
    Bytes written;
};

/// The layer may grow its weights by a factor, and make a temporary matrix.
LayerTraffic layer_traffic(const LayerDemand& layer, Bytes on_chip, double weight_growth = 1, Bytes temporary = {});

/// The whole layer on one core of an NPU. It is in npu_cost.cpp.
GroupCost npu_cost(const Npu& npu, const LayerDemand& layer, Bytes on_chip);

}  // namespace soctwin
