#pragma once

#include "common/yaml/reader.hpp"
#include "platform-models/description/platform.hpp"

// The parts of `read_platform`, some of which a scenario needs too.
namespace soctwin {

inline constexpr yaml::Range plausible_temperature{-60, 200};

/// The devices' entries in the order of `Platform::devices`, each core group filled in from its owner.
yaml::Node arrange_devices(const yaml::Value& devices);
/// Adds a device, and its clock unless it shares one.
void read_device(const yaml::Value& entry, Platform& platform);

/// Reads the network and the sensors.
void read_thermal(const yaml::Fields& fields, Thermal& thermal);
ThermalZone read_zone(const yaml::Value& entry, Platform& platform);
/// Reads which nodes a device heats, adding nodes for cores beyond those listed.
void read_heated_nodes(const yaml::Value& heats, Device& device, Thermal& thermal);

/// The index of the operating point at that frequency.
std::size_t read_operating_point(const yaml::Value& frequency, const Clock& clock);
/// Reads `ambient` and `start` where present.
void read_environment(const yaml::Fields& fields, Environment& environment);
/// Indices of devices that run kernels, in the platform's order.
std::vector<std::size_t> read_processors(const yaml::Value& names, const Platform& platform);

}  // namespace soctwin
