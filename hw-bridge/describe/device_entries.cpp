#include "hw-bridge/describe/device_entries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "hw-bridge/describe/probed_values.hpp"
#include "hw-bridge/probes/clusters.hpp"

namespace soctwin::bridge {
namespace {

using yaml::Node;

/// A card's memory, before a fit: about this much for each of the GPU's cores.
constexpr BytesPerSecond card_bandwidth_per_core{15e9};

/// By frequency, to the nearest megahertz.
std::map<long, Volts> tree_voltages(const Board& board, const FoundDevice& device) {
    std::map<long, Volts> voltages;
    const auto add = [&](double hertz, std::uint32_t microvolts) {
        voltages[std::lround(hertz / 1e6)] = Volts{microvolts / 1e6};
    };
    const std::vector<std::uint32_t> pairs = read_cells(device.tree_node / "operating-points");
    for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) add(1e3 * pairs[i], pairs[i + 1]);
    const std::vector<std::uint32_t> handle = read_cells(device.tree_node / "operating-points-v2");
    if (handle.empty()) return voltages;
    for (const fs::path& table : find_paths(board.root / "proc/device-tree", {"*opp*", "*/*opp*", "*/*/*opp*"})) {
        if (read_cells(table / "phandle") != std::vector{handle[0]}) continue;
        for (const fs::path& point : find_paths(table, {"opp*"})) {
            const std::vector<std::uint32_t> hertz = read_cells(point / "opp-hz");
            const std::vector<std::uint32_t> microvolts = read_cells(point / "opp-microvolt");
            if (hertz.size() >= 2 && !microvolts.empty()) add(0x1p32 * hertz[0] + hertz[1], microvolts[0]);
        }
    }
    return voltages;
}

/// Between the two known points around `frequency`.
Volts voltage_at(Hertz frequency, const std::map<Hertz, Volts>& known) {
    const auto above = known.lower_bound(frequency);
    if (above == known.end()) return known.rbegin()->second;
    if (above == known.begin()) return above->second;
    const auto below = std::prev(above);
    return below->second +
           (above->second - below->second) * ((frequency - below->first) / (above->first - below->first));
}

/// The first level of data, and the last of all the cluster's cores together.
void add_caches(const Board& board, const FoundDevice& cluster, Node& entry) {
    std::map<double, std::map<std::string, fs::path>> by_level;
    for (const int cpu : cluster.cpus) {
        for (const fs::path& cache : find_paths(core_folder(board.root, cpu), {"cache/index*"})) {
            if (read_attribute(cache / "type") == "Instruction" || read_number(cache / "size").value_or(0) <= 0)
                continue;
            by_level[read_number(cache / "level").value_or(0)][read_attribute(cache / "shared_cpu_list").value_or("")] =
                cache;
        }
    }
    const auto add = [&](const std::string& key, const fs::path& cache, std::size_t count) {
        // Linux gives every size in KiB.
        yaml::set_path(entry, key + "size",
                       probed(fmt::format("{:.0f} KiB", *read_number(cache / "size") * static_cast<double>(count))));
        if (const auto line = read_number(cache / "coherency_line_size"); line > 0.0)
            yaml::set_path(entry, key + "line", probed(fmt::format("{:.0f} B", *line)));
        if (const auto ways = read_number(cache / "ways_of_associativity"); ways > 0.0)
            yaml::set_path(entry, key + "ways", probed(fmt::format("{:.0f}", *ways)));
    };
    if (by_level.count(1) > 0) add("memory.l1.", by_level[1].begin()->second, 1);
    if (const auto last = by_level.rbegin(); last != by_level.rend() && last->first > 1)
        add("memory.l2.", last->second.begin()->second, last->second.size());
}

/// Channels get a device's name where the kernel's own shows that they are its.
void add_channel_names(Rig& rig, const FoundDevice& device, bool is_only_one, Node& entry) {
    const std::map<DeviceKind, std::vector<std::string>> rails{
        {DeviceKind::cpu, {"POM_5V_CPU", "VDD_SYS_CPU", "VDD_CPU_CV", "CPU", "package-0.core", "package-0"}},
        {DeviceKind::gpu, {"POM_5V_GPU", "VDD_SYS_GPU", "VDD_GPU_SOC", "GPU", "amdgpu", "package-0.uncore"}},
        {DeviceKind::memory, {"VDD_SYS_DDR", "VDDRQ", "package-0.dram", "dram"}}};
    if (!is_only_one || has_channel(rig.sensors, ChannelKind::power, device.name)) return;
    for (const std::string& rail : rails.at(device.kind)) {
        if (!has_channel(rig.sensors, ChannelKind::power, rail)) continue;
        Node names = Node::map();
        names.put("power/" + rail, Node::scalar(device.name));
        return yaml::set_path(entry, "bridge.channels", names);
    }
}

Node selector_of(const OpenClDevice& device) {
    const auto is_twin = [&](const OpenClDevice& other) {
        return other.name == device.name && other.compute_units == device.compute_units;
    };
    Node selector = Node::map();
    if (std::count_if(opencl_devices().begin(), opencl_devices().end(), is_twin) > 1) {
        selector.put("index", probed(std::to_string(device.index)));
        return selector;
    }
    selector.put("name", Node::scalar(device.name));
    selector.put("compute_units", probed(std::to_string(device.compute_units)));
    return selector;
}

/// It states no power, since the card's rail includes it.
Node card_memory(const FoundDevice& card) {
    Node memory = Node::map();
    memory.put("kind", Node::scalar("memory"));
    memory.put("operating_points", list_of({list_of({guessed("1 GHz"), guessed("1 V")})}));
    memory.put("bandwidth", guessed(to_text(card_bandwidth_per_core * static_cast<double>(card.cores), 3)));
    memory.put("latency", guessed("300 ns"));
    return memory;
}

}  // namespace

Node operating_points_of(const Board& board, const FoundDevice& device, const Node& known) {
    std::map<Hertz, Volts> stand_ins;
    for (const Node& point : known.find("operating_points")->children)
        stand_ins[parse<Hertz>(point.children[0].text)] = parse<Volts>(point.children[1].text);
    const std::map<long, Volts> stated = tree_voltages(board, device);
    Node points = Node::list();
    for (const Hertz frequency : device.frequencies) {
        const auto voltage = stated.find(std::lround(in_megahertz(frequency)));
        points.children.push_back(
            Node::list({probed(megahertz_text(frequency)),
                        voltage != stated.end() ? probed(to_text(voltage->second))
                                                : guessed(to_text(voltage_at(frequency, stand_ins), 4))}));
    }
    return points;
}

void add_device(Rig& rig, const FoundDevice& device, Node& platform) {
    const StandIn part = device.part();
    Node entry = Node::map();
    entry.put("extends", Node::scalar(part.name));
    entry.put("description", Node::scalar(fmt::format(
                                 "{}, modelled on the bundled {}",
                                 device.description.empty() ? "An unnamed part" : device.description, part.name)));
    if (device.cores > 0) entry.put("cores", probed(std::to_string(device.cores)));
    if (!device.frequencies.empty()) entry.put("operating_points", operating_points_of(rig.board, device, part.device));
    if (const auto latency_ns = read_number(device.clock_folder / "cpuinfo_transition_latency");
        latency_ns > 0.0 && latency_ns < 1e7)
        entry.put("switch_delay", probed(to_text(Seconds{*latency_ns * 1e-9})));
    if (device.kind == DeviceKind::cpu) add_caches(rig.board, device, entry);
    // The probed size is for all the cores, even if the part's is for each.
    if (yaml::find_path(entry, "memory.l2.size") != nullptr &&
        yaml::text_at(part.device, "memory.l2.private") == "true")
        yaml::set_path(entry, "memory.l2.private", Node::scalar("false"));
    if (!device.cpus.empty()) yaml::set_path(entry, "bridge.cpus", probed(cpu_list_text(device.cpus)));
    if (device.opencl != nullptr) yaml::set_path(entry, "bridge.opencl", selector_of(*device.opencl));
    add_channel_names(rig, device, device.name == "cpu" || device.name == "gpu" || device.name == "dram", entry);
    // Much of what a device draws at rest follows neither its clock nor its temperature.
    if (const Reading watts = present_reading(rig, ChannelKind::power, device.name);
        watts > 0.0 && device.kind != DeviceKind::memory)
        yaml::set_path(entry, "power.base", guessed(to_text(Watts{*watts / 2}, 2)));
    if (device.kind != DeviceKind::memory)
        entry.put("attached_to", Node::scalar(device.is_card() ? device.name + "-memory" : "dram"));
    yaml::set_path(platform, "devices." + device.name, entry);
    if (device.is_card()) yaml::set_path(platform, "devices." + device.name + "-memory", card_memory(device));
}

}  // namespace soctwin::bridge
