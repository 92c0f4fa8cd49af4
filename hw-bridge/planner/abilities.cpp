#include "hw-bridge/planner/abilities.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/device_list.hpp"
#include "common/text/strings.hpp"
#include "common/trace/channel_names.hpp"
#include "hw-bridge/probes/clusters.hpp"
#include "hw-bridge/probes/kernel_devices.hpp"

namespace soctwin::bridge {
namespace {

using yaml::Node;

std::vector<Hertz> settable_points(const Rig& rig, const MappedDevice& device, Abilities& abilities) {
    const auto clock = rig.clocks.find(device.clock);
    const std::string reason = rig.options.keeps_clocks        ? "--keep-clocks was given"
                               : clock == rig.clocks.end()     ? "the kernel has no driver for it"
                               : !clock->second->is_writable() ? "only root may set it"
                                                               : "";
    if (reason.empty()) return common_points(device, *clock->second);
    abilities.gaps.push_back(fmt::format("other clocks of {}: {}", device.name, reason));
    return {};
}

void add_opencl(const Rig& rig, DeviceAbilities& device, Abilities& abilities) {
    try {
        const OpenClDevice& opencl = *rig.mapping.targets({device.name}).front().lanes.front().device;
        device.compute_units = opencl.compute_units;
        device.is_card = !opencl.shares_host_memory;
    } catch (const std::runtime_error&) {
        const bool has_any = !opencl_devices_if_any().empty();
        abilities.gaps.push_back(fmt::format("kernels on {}: {}", device.name,
                                             has_any ? "no OpenCL device fits it" : "this bridge finds no OpenCL"));
    }
}

void add_processor(const Rig& rig, const MappedDevice& mapped, const Node& entry, Abilities& abilities) {
    DeviceAbilities device{mapped.name};
    device.is_group = mapped.clock != mapped.name;
    for (const Cluster& cluster : rig.board.clusters) {
        if (cluster.name != mapped.name) continue;
        if (online_cpus(rig.board, cluster).size() < cluster.cpus.size())
            return abilities.gaps.push_back(
                fmt::format("loads on {}: some of its cores are offline or barred", mapped.name));
        for (const int cpu : cluster.cpus) device.cores.push_back(rig.board.core_name(cpu));
    }
    add_opencl(rig, device, abilities);
    if (device.cores.empty() && device.compute_units == 0) return;
    if (!device.is_group) device.points = settable_points(rig, mapped, abilities);
    device.first_cache = parse<Bytes>(yaml::text_at(entry, "memory.l1.size", "32 KiB"));
    device.last_cache = parse<Bytes>(yaml::text_at(entry, "memory.l2.size", "2 MiB"));
    if (mapped.kind == "gpu" && abilities.host_cpus.empty()) abilities.host_cpus = mapped.cpus;
    abilities.processors.push_back(std::move(device));
}

void add_power(Rig& rig, Abilities& abilities) {
    const std::vector<Reading> readings = rig.monitor.latest();
    std::vector<std::string> unused;
    for (std::size_t i = 0; i < readings.size(); ++i) {
        const Sensors::Channel& channel = rig.sensors.channels()[i];
        // Other rails read nothing only until they are switched on, but a battery for as long as it is plugged in.
        if (channel.signal.kind != ChannelKind::power || (channel.signal.name == "battery" && !readings[i])) continue;
        const bool is_used = channel.name == board_channel || rig.platform.find(channel.name) != nullptr;
        abilities.has_power = abilities.has_power || is_used;
        if (!is_used) unused.push_back(channel.name);
    }
    if (!unused.empty()) {
        abilities.gaps.push_back(fmt::format(
            "the rails {}: no device is known for them; --channel power/NAME=DEVICE names one", join(unused)));
    } else if (!abilities.has_power) {
        abilities.gaps.emplace_back("power: no rail can be read; --meter adds an external meter");
    }
}

bool slows_a_clock(const Node& node) {
    if (node.key == "cap" || node.key == "throttle") return true;
    if (node.key == "states") return node.children.size() > (node.find("fan") != nullptr ? 1U : 0U);
    return std::any_of(node.children.begin(), node.children.end(), slows_a_clock);
}

void add_heat(const Rig& rig, const Node& platform, Abilities& abilities) {
    const Node* sensors = yaml::find_path(platform, "thermal.sensors");
    const auto is_read = [&](const std::string& name) {
        return sensors != nullptr && sensors->find(name) != nullptr &&
               has_channel(rig.sensors, ChannelKind::temperature, name);
    };
    for (const Sensors::Channel& channel : rig.sensors.channels())
        abilities.has_temperature = abilities.has_temperature || is_read(channel.name);
    if (!abilities.has_temperature) return abilities.gaps.push_back("heat: none of the platform's sensors can be read");
    for (const DeviceAbilities& device : abilities.processors)
        std::copy_if(device.cores.begin(), device.cores.end(), std::back_inserter(abilities.watched_cores), is_read);
    const Node* zones = yaml::find_path(platform, "thermal.zones");
    abilities.throttles = zones != nullptr && slows_a_clock(*zones);
    if (!abilities.throttles) abilities.gaps.emplace_back("throttling: the kernel shows no trip that slows a clock");

    const std::optional<Fan> fan = find_fan(rig.board.root);
    if (!fan || !may_write(fan->duty))
        return abilities.gaps.push_back(fan ? "the fan: only root may set it" : "the fan: none can be set");
    abilities.fan_duties = {0, 0.5, 1};
    if (const Node* listed = yaml::find_path(platform, "thermal.fan_duty")) {
        abilities.fan_duties.clear();
        for (const yaml::Value& duty : yaml::Value{*listed}.items()) abilities.fan_duties.push_back(duty.fraction());
    }
}

}  // namespace

Abilities find_abilities(Rig& rig, const Node& platform) {
    Abilities abilities;
    const Node devices = list_devices(yaml::Value{*platform.find("devices")});
    for (const MappedDevice& device : rig.platform.devices) {
        if (device.kind != "memory") {
            add_processor(rig, device, *devices.find(device.name), abilities);
        } else if (rig.clocks.count(device.clock) > 0 || device.name == "dram") {
            abilities.memory = {device.name, settable_points(rig, device, abilities)};
        }
    }
    if (abilities.processors.empty())
        throw RunError{"none of the platform's devices can be loaded: " + join(abilities.gaps, "; ")};
    add_power(rig, abilities);
    add_heat(rig, platform, abilities);
    return abilities;
}

}  // namespace soctwin::bridge
