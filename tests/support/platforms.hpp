#pragma once

#include "platform-models/description/platform.hpp"

namespace soctwin::test {

/// Each throws if the platform has no such device.
inline DeviceId id_of(const Platform& platform, std::string_view name) {
    return find_id(platform.devices, name).value();
}
inline const Device& device_of(const Platform& platform, std::string_view name) {
    return platform.devices[id_of(platform, name)];
}
inline Device& device_of(Platform& platform, std::string_view name) { return platform.devices[id_of(platform, name)]; }

}  // namespace soctwin::test
