#pragma once

#include <map>

#include "common/yaml/reader.hpp"
#include "platform-models/description/platform.hpp"
#include "workloads/description/split.hpp"

namespace soctwin {

/// Each device's part of a launch's work-groups. They sum to 1, and a memory's is 0.
using Shares = PerDevice<double>;

/// How launches are divided among a platform's devices.
struct DeviceSplit {
    SplitMethod method = SplitMethod::balanced;
    /// As given, or as the balancer chose them. Empty for a dynamic or guided split.
    Shares shares = {};
};

SplitDevices split_devices(const Platform& platform);
DeviceSplit read_device_split(const yaml::Value& value, const Platform& platform);

/// From one share for each of `platform.processors`, or from a result's `split`. Empty if those are.
Shares shares_from(const std::vector<double>& by_processor, const Platform& platform);
Shares shares_from(const std::map<std::string, double>& by_name, const Platform& platform);
/// Everything on one device.
Shares all_on(DeviceId device, const Platform& platform);

}  // namespace soctwin
