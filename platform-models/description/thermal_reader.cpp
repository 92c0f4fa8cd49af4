#include <fmt/core.h>

#include <algorithm>

#include "common/text/strings.hpp"
#include "platform-models/description/readers.hpp"
#include "platform-models/thermal/topology.hpp"

namespace soctwin {
namespace {

using yaml::Fields;
using yaml::Value;

constexpr std::size_t most_fan_levels = 16;
constexpr std::size_t most_sensors = 256;
/// Periodic events cost time, so their period has a floor.
constexpr yaml::Range periods{1e-4, 3600};

ThermalNode read_node(const Value& entry) {
    if (entry.key() == "ambient") entry.fail("'ambient' is the air around the board; give this node another name");
    const Fields fields = entry.fields({"capacitance", "background", "supply_loss"});
    ThermalNode node{entry.key_as_name(), fields.required("capacitance").quantity<JoulesPerKelvin>({1e-9, 1e9}), {}};
    fields.read("background", node.background, {0, 1e4});
    fields.read_fraction("supply_loss", node.supply_loss);
    return node;
}

/// `ends` are the nodes' names, then "ambient".
ThermalLink read_link(const Value& entry, const std::vector<std::string>& ends, std::size_t fan_levels) {
    const Fields fields = entry.fields({"between", "resistance"});
    const Value between = fields.required("between");
    const std::vector<Value> pair = between.items();
    if (pair.size() != 2) between.fail("name two nodes, like [die, board] or [board, ambient]");
    const std::size_t first = pair[0].one_of(ends, "node");
    const std::size_t second = pair[1].one_of(ends, "node");
    if (first == second) between.fail(fmt::format("both ends are {}; name two different nodes", quote(ends[first])));

    ThermalLink link{entry.key_as_name(), std::min(first, second), {}, {}};
    if (std::max(first, second) + 1 < ends.size()) link.to = std::max(first, second);
    const Value resistance = fields.required("resistance");
    for (const Value& level : resistance.one_or_more()) {
        link.resistance.push_back(level.quantity<KelvinPerWatt>({1e-6, 1e9}));
    }
    const std::size_t levels = link.resistance.size();
    if (levels > most_fan_levels || (levels > 1 && fan_levels > 1 && levels != fan_levels)) {
        resistance.fail(
            fmt::format("{} values; give one, or one per fan level: as many as other links have, and at "
                        "most {}",
                        levels, most_fan_levels));
    }
    return link;
}

ThermalNetwork read_network(const Fields& fields) {
    ThermalNetwork network;
    const std::vector<Value> nodes = fields.entries("nodes");
    if (nodes.size() > most_thermal_nodes) {
        fields.required("nodes").fail(fmt::format("{} nodes; the limit is {}", nodes.size(), most_thermal_nodes));
    }
    for (const Value& entry : nodes) network.nodes.push_back(read_node(entry));
    std::vector<std::string> ends = names_of(network.nodes);
    ends.emplace_back("ambient");
    std::size_t fan_levels = 1;
    for (const Value& entry : fields.entries("links")) {
        network.links.push_back(read_link(entry, ends, fan_levels));
        fan_levels = std::max(fan_levels, network.links.back().resistance.size());
    }
    const std::vector<std::size_t> stranded = nodes_without_path_to_ambient(network);
    if (!stranded.empty()) {
        std::vector<std::string> names;
        for (const std::size_t node : stranded) names.push_back(quote(ends[node]));
        nodes[stranded.front()].fail(
            fmt::format("no path to ambient from {}; add a link like {{between: [{}, ambient], "
                        "resistance: 10 K/W}}",
                        join(names), ends[stranded.front()]));
    }
    return network;
}

void read_sensor_timing(const Fields& fields, Sensor& sensor) {
    fields.read("period", sensor.period, periods);
    fields.read("lag", sensor.lag, {0, 3600});
    fields.read("step", sensor.step, {0, 50});
}

/// Gives core `core` a node of its own, like that of the core `listed` places before it.
void copy_core_node(Device& device, std::size_t listed, Thermal& thermal, const Value& heats) {
    const std::size_t core = device.heats.size();
    const std::size_t model = device.heats[core % listed];
    const std::size_t copy = thermal.network.nodes.size();
    const std::string name = fmt::format("{}{}", device.name, core);
    const auto is_taken = [&](const std::vector<std::string>& names) {
        return std::count(names.begin(), names.end(), name) > 0;
    };
    if (copy >= most_thermal_nodes || is_taken(names_of(thermal.network.nodes)) ||
        is_taken(names_of(thermal.sensors))) {
        heats.fail(
            fmt::format("cannot add the node {} for core {}: the name is taken or the limit of {} nodes is "
                        "reached; list a node for each core, or name one for all",
                        quote(name), core, most_thermal_nodes));
    }
    thermal.network.nodes.push_back({name, thermal.network.nodes[model].capacitance, {}});
    device.heats.push_back(copy);

    const auto is_added = [&](std::size_t node) {
        return std::count(device.heats.begin() + static_cast<std::ptrdiff_t>(listed), device.heats.end(), node) > 0;
    };
    for (ThermalLink link : std::vector<ThermalLink>{thermal.network.links}) {
        if ((link.from != model && link.to != model) || (link.to && is_added(*link.to))) continue;
        if (link.from == model && !link.to) {
            link.from = copy;
        } else {
            link.from = link.from == model ? *link.to : link.from;
            link.to = copy;
        }
        link.name += "-" + name;
        thermal.network.links.push_back(link);
    }
    const auto watches_model = [&](const Sensor& sensor) { return sensor.node == model; };
    const auto watcher = std::find_if(thermal.sensors.begin(), thermal.sensors.end(), watches_model);
    if (watcher == thermal.sensors.end()) return;
    const auto index = static_cast<std::size_t>(watcher - thermal.sensors.begin());
    for (ThermalZone& zone : thermal.zones) {
        if (std::count(zone.sensors.begin(), zone.sensors.end(), index) > 0)
            zone.sensors.push_back(thermal.sensors.size());
    }
    thermal.sensors.push_back({name, copy, watcher->period, watcher->lag, watcher->step, watcher->offset});
}

}  // namespace

std::size_t ThermalNetwork::fan_levels() const {
    std::size_t levels = 1;
    for (const ThermalLink& link : links) levels = std::max(levels, link.resistance.size());
    return levels;
}

void read_thermal(const Fields& fields, Thermal& thermal) {
    thermal.network = read_network(fields);
    if (const auto level = fields.optional("fan_level")) {
        thermal.fan_level = level->whole(0, thermal.network.fan_levels() - 1);
    }
    if (const auto duties = fields.optional("fan_duty")) {
        for (const Value& duty : duties->items()) thermal.fan_duty.push_back(duty.fraction());
        if (thermal.fan_duty.size() != thermal.network.fan_levels()) {
            duties->fail(fmt::format("{} values; give one for each of the links' {} fan levels",
                                     thermal.fan_duty.size(), thermal.network.fan_levels()));
        }
    }
    fields.read("leakage_step", thermal.leakage_step, {periods.least, 1});
    fields.read("runaway", thermal.runaway, {50, 500});

    Sensor common;
    if (const auto sensing = fields.optional("sensing")) {
        read_sensor_timing(sensing->fields({"period", "lag", "step"}), common);
    }
    const std::vector<std::string> nodes = names_of(thermal.network.nodes);
    for (const Value& entry : fields.entries("sensors")) {
        if (thermal.sensors.size() == most_sensors) entry.fail(fmt::format("the limit is {} sensors", most_sensors));
        const Fields own = entry.fields({"node", "offset", "period", "lag", "step"});
        Sensor& sensor = thermal.sensors.emplace_back(common);
        sensor.name = entry.key_as_name();
        sensor.node = own.required("node").one_of(nodes, "node");
        own.read("offset", sensor.offset, {-50, 50});
        read_sensor_timing(own, sensor);
    }
}

void read_heated_nodes(const Value& heats, Device& device, Thermal& thermal) {
    const std::vector<std::string> nodes = names_of(thermal.network.nodes);
    for (const Value& name : heats.one_or_more()) device.heats.push_back(name.one_of(nodes, "node"));
    const std::size_t listed = device.heats.size();
    while (listed > 1 && device.heats.size() < device.cores) copy_core_node(device, listed, thermal, heats);
    device.heats.resize(device.cores, std::size_t{device.heats.front()});
}

}  // namespace soctwin
