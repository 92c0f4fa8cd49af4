#include "platform-models/thermal/network_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "common/text/strings.hpp"

namespace soctwin {
namespace {

template <typename Item, typename Test>
void erase_where(std::vector<Item>& items, Test test) {
    items.erase(std::remove_if(items.begin(), items.end(), test), items.end());
}

void copy_sensors(Thermal& thermal, NodeId original, NodeId copy) {
    const auto watcher = std::find_if(thermal.sensors.begin(), thermal.sensors.end(),
                                      [&](const Sensor& sensor) { return sensor.node == original; });
    if (watcher == thermal.sensors.end()) return;
    const auto index = static_cast<std::size_t>(watcher - thermal.sensors.begin());
    for (ThermalZone& zone : thermal.zones) {
        if (std::count(zone.sensors.begin(), zone.sensors.end(), index) > 0)
            zone.sensors.push_back(thermal.sensors.size());
    }
    Sensor added = *watcher;
    added.name = thermal.network.nodes[copy].name;
    added.node = copy;
    thermal.sensors.push_back(added);
}

/// The star-mesh transform: the links that join a node's neighbours as the node did.
std::vector<ThermalLink> mesh_around(const ThermalNetwork& network, NodeId node) {
    const NodeId air{network.nodes.size()};
    std::map<NodeId, std::vector<WattsPerKelvin>> arms;
    std::size_t levels = 1;
    for (const ThermalLink& link : network.links) {
        if (link.from == node || link.to == node) levels = std::max(levels, link.resistance.size());
    }
    std::vector<WattsPerKelvin> total(levels);
    for (const ThermalLink& link : network.links) {
        if (link.from != node && link.to != node) continue;
        std::vector<WattsPerKelvin>& arm = arms[link.from == node ? link.to.value_or(air) : link.from];
        arm.resize(levels);
        for (std::size_t level = 0; level < levels; ++level) {
            const WattsPerKelvin conductance = 1 / link.resistance[std::min(level, link.resistance.size() - 1)];
            arm[level] += conductance;
            total[level] += conductance;
        }
    }
    std::vector<ThermalLink> mesh;
    for (auto first = arms.begin(); first != arms.end(); ++first) {
        for (auto second = std::next(first); second != arms.end(); ++second) {
            ThermalLink& link = mesh.emplace_back();
            link.name = fmt::format("{}-{}", network.nodes[node].name, mesh.size());
            link.from = first->first;
            if (second->first != air) link.to = second->first;
            for (std::size_t level = 0; level < levels; ++level) {
                link.resistance.push_back(total[level] / (first->second[level] * second->second[level]));
            }
        }
    }
    return mesh;
}

void remove_sensors_on(Thermal& thermal, NodeId node) {
    for (std::size_t i = thermal.sensors.size(); i-- > 0;) {
        if (thermal.sensors[i].node != node) continue;
        thermal.sensors.erase(thermal.sensors.begin() + static_cast<std::ptrdiff_t>(i));
        for (ThermalZone& zone : thermal.zones) {
            erase_where(zone.sensors, [&](std::size_t sensor) { return sensor == i; });
            for (std::size_t& sensor : zone.sensors) sensor -= sensor > i ? 1 : 0;
        }
    }
    erase_where(thermal.zones, [](const ThermalZone& zone) { return zone.sensors.empty(); });
}

}  // namespace

std::map<NodeId, NodeId> copy_nodes(Thermal& thermal, const std::map<NodeId, std::string>& names,
                                    std::size_t written_nodes, const Place& place) {
    ThermalNetwork& network = thermal.network;
    std::map<NodeId, NodeId> copies;
    for (const auto& [original, name] : names) {
        const auto is_named = [&wanted = name](const auto& each) { return each.name == wanted; };
        if (network.nodes.size() >= most_thermal_nodes) {
            throw InputError{place, fmt::format("these cores need more than the limit of {} thermal nodes; use fewer, "
                                                "or let 'heats' name one node for all of them",
                                                most_thermal_nodes)};
        }
        if (std::any_of(network.nodes.begin(), network.nodes.end(), is_named) ||
            std::any_of(thermal.sensors.begin(), thermal.sensors.end(), is_named)) {
            throw InputError{place, fmt::format("this device needs a thermal node named {}, but that name is taken; "
                                                "rename the device, or list its nodes in 'heats'",
                                                quote(name))};
        }
        copies[original] = network.nodes.add({name, network.nodes[original].capacitance, {}});
        copy_sensors(thermal, original, copies[original]);
    }
    const auto copy_of = [&](NodeId node) { return copies.count(node) > 0 ? copies.at(node) : node; };
    const std::size_t written_links = network.links.size();
    for (std::size_t i = 0; i < written_links; ++i) {
        ThermalLink link = network.links[i];
        const auto [older, newer] = std::minmax({link.from, link.to.value_or(link.from)});
        if (older.index() < written_nodes && newer.index() >= written_nodes && copies.count(newer) == 0) continue;
        link.from = copy_of(link.from);
        if (link.to) link.to = copy_of(*link.to);
        if (link.from == network.links[i].from && link.to == network.links[i].to) continue;
        link.name += "+" + names.begin()->second;
        network.links.push_back(std::move(link));
    }
    return copies;
}

void remove_node(Platform& platform, NodeId node) {
    ThermalNetwork& network = platform.thermal.network;
    const std::vector<ThermalLink> mesh = mesh_around(network, node);
    erase_where(network.links, [&](const ThermalLink& link) { return link.from == node || link.to == node; });
    network.links.insert(network.links.end(), mesh.begin(), mesh.end());
    network.nodes.values().erase(network.nodes.begin() + static_cast<std::ptrdiff_t>(node.index()));
    remove_sensors_on(platform.thermal, node);

    const auto close_up = [&](NodeId& other) { other = node < other ? NodeId{other.index() - 1} : other; };
    for (ThermalLink& link : network.links) {
        close_up(link.from);
        if (link.to) close_up(*link.to);
    }
    for (Sensor& sensor : platform.thermal.sensors) close_up(sensor.node);
    for (Device& device : platform.devices) std::for_each(device.heats.begin(), device.heats.end(), close_up);
}

std::string core_node_name(const std::string& device, std::size_t core) {
    return fmt::format("{}{}{}", device, std::isdigit(static_cast<unsigned char>(device.back())) != 0 ? "_" : "", core);
}

}  // namespace soctwin
