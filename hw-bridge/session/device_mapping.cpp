#include "hw-bridge/session/device_mapping.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "common/text/strings.hpp"

namespace soctwin::bridge {
namespace {

bool fits(const MappedDevice& wanted, const OpenClDevice& device) {
    const DeviceSelector& selector = wanted.opencl;
    if (selector.index) return *selector.index == device.index;
    return (selector.name ? lower_case(device.name).find(lower_case(*selector.name)) != std::string::npos
                          : device.type == wanted.kind) &&
           selector.compute_units.value_or(device.compute_units) == device.compute_units;
}

void ask_pocl_for_clusters(const PlatformMap& platform) {
    std::string devices = "pthread";
    std::size_t largest = 0;
    for (const Cluster& cluster : platform.hints.clusters) {
        for (std::size_t core = 0; core < cluster.cpus.size(); ++core) devices += " basic";
        largest = std::max(largest, cluster.cpus.size());
    }
    if (platform.is_empty() || largest == 0) return;
    setenv("POCL_MAX_PTHREAD_COUNT", std::to_string(largest).c_str(), 0);
    // A "basic" device runs on the thread that enqueues, so pinning that thread puts it on one core.
    if (platform.hints.clusters.size() > 1) setenv("POCL_DEVICES", devices.c_str(), 0);
}

}  // namespace

DeviceMapping::DeviceMapping(const PlatformMap& platform, const Board& board, MappingOverrides overrides)
    : platform_{platform}, board_{board}, overrides_{std::move(overrides)} {
    const auto check_name = [&](const char* flag, const std::string& name) {
        if (platform.is_empty() ? flag == std::string_view{"--cpus"} : platform.find(name) != nullptr) return;
        throw InputError{
            fmt::format("{}: the platform has no device {}; {}", flag, quote(name),
                        platform.is_empty() ? "pass --platform" : suggest(name, platform.processor_names()))};
    };
    for (const auto& entry : overrides_.opencl) check_name("--map", entry.first);
    for (const auto& entry : overrides_.cpus) check_name("--cpus", entry.first);
    // More devices would shift the indices that the user has given.
    const auto has_index = [](const MappedDevice& device) { return device.opencl.index.has_value(); };
    if (overrides_.opencl.empty() && std::none_of(platform.devices.begin(), platform.devices.end(), has_index)) {
        ask_pocl_for_clusters(platform);
    }
}

CpuList DeviceMapping::on_this_machine(CpuList cpus) const {
    return board_.is_this_machine() ? cpus : wrapped_to_usable(std::move(cpus));
}

CpuList DeviceMapping::cpus_of(const std::string& name) const {
    if (const auto given = overrides_.cpus.find(name); given != overrides_.cpus.end()) return given->second;
    // A device that the user has mapped elsewhere is not on the platform's cores.
    const MappedDevice* device = overrides_.opencl.count(name) > 0 ? nullptr : platform_.find(name);
    return device != nullptr ? on_this_machine(device->cpus) : CpuList{};
}

CpuList DeviceMapping::cores_named(const std::string& name) const {
    for (const Cluster& cluster : board_.clusters) {
        if (name == cluster.name) return on_this_machine(cluster.cpus);
        for (const int cpu : cluster.cpus) {
            if (name == board_.core_name(cpu)) return on_this_machine({cpu});
        }
    }
    return {};
}

Target DeviceMapping::plain_target(const std::string& word) const {
    const OpenClDevice& device = find_device(word);
    const auto is_alike = [&](const OpenClDevice& other) { return other.type == device.type; };
    const bool is_only = std::count_if(opencl_devices().begin(), opencl_devices().end(), is_alike) == 1;
    CpuList cpus;
    for (const auto& [named, given] : overrides_.cpus) {
        if (&find_device(named) == &device) cpus = given;
    }
    return whole_device(is_only ? device.type : "device" + std::to_string(device.index), device, cpus);
}

Target DeviceMapping::platform_target(const MappedDevice& device, bool shares_the_cpu,
                                      std::vector<const OpenClDevice*>& free) const {
    const CpuList cpus = cpus_of(device.name);
    if (const auto given = overrides_.opencl.find(device.name); given != overrides_.opencl.end()) {
        return whole_device(device.name, find_device(given->second), cpus);
    }
    std::vector<const OpenClDevice*> fitting;
    std::vector<const OpenClDevice*> single_cores;
    for (const OpenClDevice* candidate : free) {
        if (fits(device, *candidate)) fitting.push_back(candidate);
        if (fits(device, *candidate) && candidate->compute_units == 1) single_cores.push_back(candidate);
    }
    if (fitting.empty()) {
        throw InputError{
            fmt::format("no free OpenCL device fits the platform's {0}, which is a {1}; pass --map {2}=INDEX, "
                        "or set devices.{2}.bridge.opencl in the platform. {3}",
                        quote(device.name), device.kind, device.name, device_listing())};
    }
    if (!shares_the_cpu || cpus.empty() || single_cores.size() < cpus.size()) {
        // PoCL lists its pool of threads last.
        const auto is_smaller = [](const auto* a, const auto* b) { return a->compute_units < b->compute_units; };
        return whole_device(
            device.name,
            device.kind == "cpu" ? **std::max_element(fitting.rbegin(), fitting.rend(), is_smaller) : *fitting[0],
            cpus);
    }
    Target cluster{device.name, {}, std::nullopt};
    for (std::size_t core = 0; core < cpus.size(); ++core) cluster.lanes.push_back({single_cores[core], {cpus[core]}});
    return cluster;
}

std::vector<Target> DeviceMapping::targets(const std::vector<std::string>& names) const {
    std::vector<const OpenClDevice*> free;
    for (const OpenClDevice& device : opencl_devices()) free.push_back(&device);
    const auto is_cpu = [&](const std::string& name) {
        return !platform_.is_empty() && platform_.find(name)->kind == "cpu";
    };
    const bool has_clusters = std::count_if(names.begin(), names.end(), is_cpu) > 1;
    std::vector<Target> targets;
    for (const std::string& name : names) {
        const MappedDevice* device = platform_.find(name);
        Target& target = targets.emplace_back(
            device != nullptr ? platform_target(*device, has_clusters && is_cpu(name), free) : plain_target(name));
        if (device != nullptr && device->watchdog) target.watchdog = device->watchdog;
        for (const Lane& lane : target.lanes) {
            target.is_stand_in = device != nullptr && (lane.device->type == "cpu") != (device->kind == "cpu");
            const auto taken = std::find(free.begin(), free.end(), lane.device);
            if (taken == free.end()) {
                throw InputError{
                    fmt::format("{} is device {}, which another name already stands for; name each device once",
                                quote(name), lane.device->description())};
            }
            free.erase(taken);
        }
    }
    return targets;
}

}  // namespace soctwin::bridge
