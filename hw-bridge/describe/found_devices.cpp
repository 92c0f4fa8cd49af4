#include "hw-bridge/describe/found_devices.hpp"

#include <algorithm>
#include <cmath>

#include "common/text/strings.hpp"
#include "hw-bridge/probes/clusters.hpp"
#include "hw-bridge/probes/cpu_info.hpp"
#include "hw-bridge/probes/kernel_devices.hpp"

namespace soctwin::bridge {
namespace {

std::vector<std::string> compatible_of(const fs::path& node) {
    return words_of(read_attribute(node / "compatible").value_or(""));
}

bool is_x86(const Board& board) { return !cpu_info(board.root, "cpu family").empty(); }

void add_clock(const Rig& rig, FoundDevice& device) {
    if (const auto clock = rig.clocks.find(device.name); clock != rig.clocks.end())
        device.frequencies = clock->second->known_points();
    for (const Devfreq& devfreq : find_devfreqs(rig.board.root)) {
        if (rig.board.name_for(ChannelKind::frequency, devfreq.name) != device.name) continue;
        device.clock_folder = devfreq.folder;
        device.tree_node = devfreq.folder / "device/of_node";
        device.compatible = compatible_of(device.tree_node);
        if (matches("*kgsl*", devfreq.name)) device.compatible.emplace_back("qcom,adreno");
        if (matches("*.g[avp]1[01]b", devfreq.name)) device.compatible.emplace_back("nvidia,opencl");
    }
}

FoundDevice describe_cluster(const Rig& rig, const Cluster& cluster) {
    const Board& board = rig.board;
    FoundDevice device{cluster.name, DeviceKind::cpu, cpu_info(board.root, "model name")};
    device.cpus = online_cpus(board, cluster);
    device.cores = device.cpus.size();
    add_clock(rig, device);
    if (!cluster.policies.empty()) device.clock_folder = cluster.policies[0];
    device.tree_node = core_folder(board.root, cluster.cpus[0]) / "of_node";
    device.compatible = is_x86(board) ? std::vector<std::string>{"x86"} : compatible_of(device.tree_node);
    if (!is_x86(board)) device.description = join(device.compatible);
    const auto stated_mhz = leading_number(cpu_info(board.root, "cpu MHz"));
    if (device.frequencies.empty() && stated_mhz > 0.0) device.frequencies = {megahertz(std::round(*stated_mhz))};
    return device;
}

/// As a device tree would name it.
std::string compatible_from(const OpenClDevice& device) {
    const std::string name = lower_case(device.name);
    if (starts_with(name, "mali-")) return "arm," + words_of(name)[0];
    if (name.find("adreno") != std::string::npos) return "qcom,adreno";
    return matches("*nvidia*", device.platform) ? "nvidia,opencl" : name;
}

std::vector<FoundDevice> find_gpus(const Rig& rig) {
    std::vector<FoundDevice> gpus;
    for (const OpenClDevice* opencl : opencl_devices_if_any()) {
        if (opencl->type != "gpu") continue;
        FoundDevice& gpu = gpus.emplace_back(
            FoundDevice{gpus.empty() ? "gpu" : "gpu" + std::to_string(gpus.size() + 1), DeviceKind::gpu, opencl->name});
        gpu.opencl = opencl;
        gpu.cores = static_cast<std::size_t>(opencl->compute_units);
        add_clock(rig, gpu);
        gpu.compatible.push_back(compatible_from(*opencl));
        if (gpu.frequencies.empty() && opencl->top_clock > Hertz{}) gpu.frequencies = {opencl->top_clock};
    }
    // Without OpenCL it can get no work, but it still has a clock, a rail and a temperature.
    if (gpus.empty() && rig.clocks.count("gpu") > 0)
        add_clock(rig, gpus.emplace_back(FoundDevice{"gpu", DeviceKind::gpu}));
    return gpus;
}

/// A card's driver spins on a core while it waits, which would hold up a kernel on all the cores.
void leave_cores_to_host(std::vector<FoundDevice>& devices) {
    if (std::none_of(devices.begin(), devices.end(), std::mem_fn(&FoundDevice::is_card))) return;
    FoundDevice& cluster = devices.front();
    const std::ptrdiff_t count = cluster.cores >= 8 ? 2 : cluster.cores >= 3 ? 1 : 0;
    for (FoundDevice& device : devices) {
        if (device.is_card()) device.cpus.assign(cluster.cpus.begin(), cluster.cpus.begin() + count);
    }
    cluster.cpus.erase(cluster.cpus.begin(), cluster.cpus.begin() + count);
    cluster.cores = cluster.cpus.size();
}

}  // namespace

StandIn FoundDevice::part() const {
    return stand_in_for(
        {kind, name, compatible, [&](const std::string& property) { return is_present(tree_node / property); }});
}

Reading present_reading(Rig& rig, ChannelKind kind, const std::string& name) {
    const std::vector<Reading> readings = rig.monitor.latest();
    for (std::size_t i = 0; i < readings.size(); ++i) {
        const Sensors::Channel& channel = rig.sensors.channels()[i];
        if (channel.signal.kind == kind && channel.name == name) return readings[i];
    }
    return std::nullopt;
}

std::vector<FoundDevice> find_devices(Rig& rig) {
    std::vector<FoundDevice> devices;
    for (const Cluster& cluster : rig.board.clusters) {
        if (!online_cpus(rig.board, cluster).empty()) devices.push_back(describe_cluster(rig, cluster));
    }
    if (devices.empty())
        throw RunError{"neither cpufreq nor /proc/stat shows a core, so there is no machine to describe"};
    for (FoundDevice& gpu : find_gpus(rig)) devices.push_back(std::move(gpu));
    leave_cores_to_host(devices);
    FoundDevice& memory = devices.emplace_back(FoundDevice{"dram", DeviceKind::memory});
    add_clock(rig, memory);
    if (is_x86(rig.board)) memory.compatible = {"x86"};
    const Reading clock_mhz = present_reading(rig, ChannelKind::frequency, memory.name);
    if (memory.frequencies.empty() && clock_mhz > 0.0) memory.frequencies = {megahertz(*clock_mhz)};
    return devices;
}

}  // namespace soctwin::bridge
