#include "sim/scenario/shares.hpp"

namespace soctwin {

SplitDevices split_devices(const Platform& platform) {
    SplitDevices devices{platform.processor_names()};
    for (const DeviceId id : platform.processors) {
        const Device& device = platform.devices[id];
        const bool owns_its_clock = platform.devices_on(device.clock).front() == id;
        if (device.kind() == DeviceKind::gpu && owns_its_clock) devices.gpus.push_back(device.name);
    }
    return devices;
}

DeviceSplit read_device_split(const yaml::Value& value, const Platform& platform) {
    const Split split = read_split(value, split_devices(platform));
    return {split.method, shares_from(split.shares, platform)};
}

Shares shares_from(const std::vector<double>& by_processor, const Platform& platform) {
    Shares shares(by_processor.empty() ? 0 : platform.devices.size());
    for (std::size_t i = 0; i < by_processor.size(); ++i) shares[platform.processors[i]] = by_processor[i];
    return shares;
}

Shares shares_from(const std::map<std::string, double>& by_name, const Platform& platform) {
    Shares shares(by_name.empty() ? 0 : platform.devices.size());
    for (const auto& [name, share] : by_name) shares[find_id(platform.devices, name).value()] = share;
    return shares;
}

Shares all_on(DeviceId device, const Platform& platform) {
    Shares shares(platform.devices.size());
    shares[device] = 1;
    return shares;
}

}  // namespace soctwin
