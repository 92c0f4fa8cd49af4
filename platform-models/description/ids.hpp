#pragma once

#include "common/id.hpp"

namespace soctwin {

using DeviceId = Id<struct Device>;
/// Also identifies the rail that follows the clock.
using ClockId = Id<struct Clock>;
/// One core of any CPU cluster.
using CoreId = Id<struct LogicalCpu>;
using MemoryId = Id<struct Dram>;
using NodeId = Id<struct ThermalNode>;

template <typename T>
using PerDevice = IdTable<DeviceId, T>;
template <typename T>
using PerClock = IdTable<ClockId, T>;
template <typename T>
using PerCore = IdTable<CoreId, T>;
template <typename T>
using PerMemory = IdTable<MemoryId, T>;
template <typename T>
using PerNode = IdTable<NodeId, T>;

/// In ascending order.
using CoreSet = std::vector<CoreId>;

}  // namespace soctwin
