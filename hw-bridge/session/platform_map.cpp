#include "hw-bridge/session/platform_map.hpp"

#include <algorithm>

#include "common/device_list.hpp"
#include "common/files/bundle.hpp"

namespace soctwin::bridge {
namespace {

DeviceSelector read_selector(const yaml::Value& value) {
    const yaml::Fields fields = value.fields({"index", "name", "compute_units"});
    DeviceSelector selector;
    if (const auto index = fields.optional("index")) selector.index = index->whole(0, 1000);
    if (const auto name = fields.optional("name")) selector.name = name->text();
    if (const auto units = fields.optional("compute_units")) selector.compute_units = units->whole(1, 1'000'000);
    return selector;
}

MappedDevice read_device(const yaml::Value& value, const yaml::Fields& devices, BoardHints& hints) {
    const yaml::Fields own{value};
    MappedDevice device;
    device.name = device.clock = value.key_as_name();
    own.read("group_of", device.clock);
    const yaml::Fields leader{devices.required(device.clock)};
    device.kind = leader.required("kind").text();
    if (const auto points = leader.optional("operating_points")) {
        for (const yaml::Value& point : points->items()) {
            device.frequencies.push_back(point.one_or_more()[0].quantity<Hertz>(yaml::positive));
        }
        std::sort(device.frequencies.begin(), device.frequencies.end());
    }
    const auto block = own.optional("bridge");
    if (!block) return device;
    const yaml::Fields fields = block->fields({"opencl", "cpus", "watchdog", "channels"});
    if (const auto opencl = fields.optional("opencl")) device.opencl = read_selector(*opencl);
    if (const auto cpus = fields.optional("cpus")) device.cpus = read_cpu_list(*cpus);
    if (const auto watchdog = fields.optional("watchdog"))
        device.watchdog = watchdog->quantity<Seconds>(yaml::positive);
    hints.read_rules(fields);
    if (device.kind == "cpu" && !device.cpus.empty()) hints.clusters.push_back({device.name, device.cpus});
    return device;
}

/// A file's `name` need not be one that finds it again.
std::string reference_to(const yaml::Node& document) {
    const yaml::Node* name = document.find("name");
    const std::vector<std::string> bundled = bundled_names(platform_folder);
    if (name != nullptr && !name->place.is_in_file() && std::count(bundled.begin(), bundled.end(), name->text) > 0)
        return name->text;
    return document.place.is_in_file() ? fs::absolute(document.place.name).lexically_normal().string() : "";
}

}  // namespace

const MappedDevice* PlatformMap::find(const std::string& device) const {
    for (const MappedDevice& mapped : devices) {
        if (mapped.name == device) return &mapped;
    }
    return nullptr;
}

std::vector<std::string> PlatformMap::names() const {
    std::vector<std::string> all;
    for (const MappedDevice& device : devices) all.push_back(device.name);
    return all;
}

std::vector<std::string> PlatformMap::processor_names() const {
    std::vector<std::string> processors;
    for (const MappedDevice& device : devices) {
        if (device.kind == "cpu" || device.kind == "gpu") processors.push_back(device.name);
    }
    return processors;
}

std::vector<std::string> PlatformMap::gpu_names() const {
    std::vector<std::string> gpus;
    for (const MappedDevice& device : devices) {
        if (device.kind == "gpu" && device.clock == device.name) gpus.push_back(device.name);
    }
    return gpus;
}

PlatformMap read_platform_map(const yaml::Node& document) {
    PlatformMap map;
    if (document.children.empty()) return map;
    map.name = reference_to(document);
    const yaml::Node listed_devices = list_devices(yaml::Fields{yaml::Value{document}}.required("devices"));
    const yaml::Value devices{listed_devices, "devices"};
    for (const yaml::Value& device : devices.entries())
        map.devices.push_back(read_device(device, yaml::Fields{devices}, map.hints));
    const std::vector<std::string> processors = map.processor_names();
    map.default_devices = processors;
    if (const yaml::Node* listed = yaml::find_path(document, "runtime.devices")) {
        map.default_devices.clear();
        for (const yaml::Value& name : yaml::Value{*listed, "runtime.devices"}.one_or_more()) {
            map.default_devices.push_back(processors[name.one_of(processors, "device")]);
        }
    }
    return map;
}

}  // namespace soctwin::bridge
