#pragma once

#include <functional>

#include "common/device_list.hpp"

namespace soctwin {

/// What a device tree, or a running machine, says of a device.
struct DeviceTraits {
    DeviceKind kind = DeviceKind::cpu;
    std::string name;
    std::vector<std::string> compatible;
    std::function<bool(const std::string&)> has_property;
};

/// The bundled device that supplies what they leave out.
struct StandIn {
    std::string name;
    yaml::Node device;
    /// False if no rule knows its `compatible`, so that the choice is a guess.
    bool is_known = false;
};

/// By the rules of configs/device-trees/defaults.yaml.
StandIn stand_in_for(const DeviceTraits& traits);

}  // namespace soctwin
