#pragma once

#include "hw-bridge/describe/found_devices.hpp"

namespace soctwin::bridge {

/// The machine's clocks with the device tree's voltages. Where it has none, those of `known` stand in, which is a
/// platform's entry for such a device.
yaml::Node operating_points_of(const Board& board, const FoundDevice& device, const yaml::Node& known);

/// Adds an entry under `devices` that extends a bundled part, and for a card one for its memory.
void add_device(Rig& rig, const FoundDevice& device, yaml::Node& platform);

}  // namespace soctwin::bridge
