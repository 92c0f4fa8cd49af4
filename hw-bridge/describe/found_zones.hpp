#pragma once

#include "hw-bridge/describe/found_devices.hpp"

namespace soctwin::bridge {

/// A thermometer that the platform can use, with what its zone does.
struct FoundZone {
    /// Its channel's name.
    std::string sensor;
    /// The device that it lies on; empty if that is not known.
    std::string device;
    /// As a platform's `thermal.zones` has it. Empty if no trip acts.
    yaml::Node zone;
};

/// The duty of each of the fan's cooling states; empty if the kernel does not drive a fan by trips.
std::vector<double> find_fan_duties(const Board& board);

/// From the kernel's thermal zones, with the ranges of their cooling maps from the device tree.
std::vector<FoundZone> find_zones(const Rig& rig, const std::vector<FoundDevice>& devices);

}  // namespace soctwin::bridge
