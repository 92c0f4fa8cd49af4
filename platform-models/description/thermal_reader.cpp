#include <fmt/core.h>

#include <algorithm>
#include <set>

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

template <typename Named>
Named* find_named(std::vector<Named>& things, const std::string& name) {
    const auto found = std::find_if(things.begin(), things.end(), [&](const Named& each) { return each.name == name; });
    return found == things.end() ? nullptr : &*found;
}

/// Adds a node, or changes the one of that name that a floorplan gave.
void read_node(const Value& entry, PerNode<ThermalNode>& nodes) {
    if (entry.key() == "ambient") entry.fail("'ambient' is the air around the board; give this node another name");
    const Fields fields = entry.fields({"capacitance", "background", "supply_loss"});
    ThermalNode* node = find_named(nodes.values(), entry.key_as_name());
    if (node == nullptr) {
        fields.required("capacitance");
        node = &nodes[nodes.add({entry.key(), {}, {}})];
    }
    fields.read("capacitance", node->capacitance, {1e-9, 1e9});
    fields.read("background", node->background, {0, 1e4});
    fields.read_fraction("supply_loss", node->supply_loss);
}

/// `ends` are the nodes' names, then "ambient".
ThermalLink read_link_ends(const Fields& fields, const std::vector<std::string>& ends) {
    const Value between = fields.required("between");
    const std::vector<Value> pair = between.items();
    if (pair.size() != 2) between.fail("name two nodes, like [die, board] or [board, ambient]");
    const std::size_t first = pair[0].one_of(ends, "node");
    const std::size_t second = pair[1].one_of(ends, "node");
    if (first == second) between.fail(fmt::format("both ends are {}; name two different nodes", quote(ends[first])));

    ThermalLink link{fields.self().key_as_name(), NodeId{std::min(first, second)}, {}, {}};
    if (std::max(first, second) + 1 < ends.size()) link.to = NodeId{std::max(first, second)};
    return link;
}

/// Adds to what a floorplan gave, if anything.
void read_network(const Fields& fields, ThermalNetwork& network) {
    const bool is_built = !network.nodes.empty();
    const std::vector<Value> nodes = fields.entries("nodes");
    const auto refuse_past_limit = [&](std::size_t count) {
        if (count <= most_thermal_nodes) return;
        fields.required("nodes").fail(fmt::format("{} nodes; the limit is {}", count, most_thermal_nodes));
    };
    refuse_past_limit(nodes.size());
    for (const Value& entry : nodes) read_node(entry, network.nodes);
    refuse_past_limit(network.nodes.size());
    std::vector<std::string> ends = names_of(network.nodes);
    ends.emplace_back("ambient");
    std::size_t fan_levels = network.fan_levels();
    for (const Value& entry : fields.entries("links")) {
        const Fields own = entry.fields({"between", "resistance"});
        ThermalLink* link = is_built ? find_named(network.links, entry.key()) : nullptr;
        if (link == nullptr) link = &network.links.emplace_back();
        if (link->name.empty() || own.optional("between")) *link = read_link_ends(own, ends);
        link->resistance = read_resistances(own.required("resistance"), fan_levels);
        fan_levels = std::max(fan_levels, link->resistance.size());
    }
    const std::vector<NodeId> stranded = nodes_without_path_to_ambient(network);
    if (!stranded.empty()) {
        std::vector<std::string> names;
        for (const NodeId node : stranded) names.push_back(quote(network.nodes[node].name));
        Fields{fields.required("nodes")}
            .required(network.nodes[stranded.front()].name)
            .fail(fmt::format("no path to ambient from {}; add a link like {{between: [{}, ambient], "
                              "resistance: 10 K/W}}",
                              join(names), network.nodes[stranded.front()].name));
    }
}

void read_sensor_timing(const Fields& fields, Sensor& sensor) {
    fields.read("period", sensor.period, periods);
    fields.read("lag", sensor.lag, {0, 3600});
    fields.read("step", sensor.step, {0, 50});
}

}  // namespace

std::size_t ThermalNetwork::fan_levels() const {
    std::size_t levels = 1;
    for (const ThermalLink& link : links) levels = std::max(levels, link.resistance.size());
    return levels;
}

std::vector<KelvinPerWatt> read_resistances(const Value& value, std::size_t fan_levels) {
    std::vector<KelvinPerWatt> levels;
    for (const Value& level : value.one_or_more()) levels.push_back(level.quantity<KelvinPerWatt>({1e-6, 1e9}));
    if (levels.size() > most_fan_levels || (levels.size() > 1 && fan_levels > 1 && levels.size() != fan_levels)) {
        value.fail(fmt::format("{} values; give one, or one per fan level: as many as other links have, and at most {}",
                               levels.size(), most_fan_levels));
    }
    return levels;
}

void read_thermal(const Fields& fields, Platform& platform) {
    Thermal& thermal = platform.thermal;
    read_network(fields, thermal.network);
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
    const PerNode<ThermalNode>& nodes = thermal.network.nodes;
    std::set<NodeId> heated_blocks;
    for (const DeviceId id : platform.processors) {
        heated_blocks.insert(platform.devices[id].heats.begin(), platform.devices[id].heats.end());
    }
    for (const NodeId node : heated_blocks) {
        thermal.sensors.push_back({nodes[node].name, node, common.period, common.lag, common.step, {}});
    }
    for (const Value& entry : fields.entries("sensors")) {
        if (thermal.sensors.size() == most_sensors) entry.fail(fmt::format("the limit is {} sensors", most_sensors));
        const Fields own = entry.fields({"node", "offset", "period", "lag", "step"});
        Sensor* sensor = find_named(thermal.sensors, entry.key_as_name());
        if (sensor == nullptr) {
            own.required("node");
            sensor = &thermal.sensors.emplace_back(common);
            sensor->name = entry.key();
        }
        if (const auto node = own.optional("node")) sensor->node = read_id(*node, nodes, "node");
        own.read("offset", sensor->offset, {-50, 50});
        read_sensor_timing(own, *sensor);
    }
}

}  // namespace soctwin
