#include <fmt/core.h>

#include <algorithm>

#include "common/text/strings.hpp"
#include "platform-models/description/package_reader.hpp"
#include "platform-models/description/readers.hpp"
#include "platform-models/import/hotspot/files.hpp"
#include "platform-models/thermal/floorplan.hpp"
#include "platform-models/thermal/network_edits.hpp"

namespace soctwin {
namespace {

using yaml::Fields;
using yaml::Value;

/// A larger cluster is one block, which keeps the network small.
constexpr std::size_t most_cores_with_own_blocks = 16;

void read_layer(const std::optional<Value>& value, bool has_side, PackageLayer& layer) {
    if (!value) return;
    std::vector<std::string> keys{"thickness", "conductivity", "heat_capacity"};
    if (has_side) keys.emplace_back("side");
    const Fields fields = value->fields(keys);
    const auto read = [&](const char* key, Dimension dimension, yaml::Range range, double& target) {
        if (const auto given = fields.optional(key)) target = given->measure(dimension, range);
    };
    read("thickness", Dimension::length, {1e-6, 0.1}, layer.thickness_m);
    read("conductivity", Dimension::conductivity, {0.01, 1e5}, layer.conductivity_w_per_m_k);
    read("heat_capacity", Dimension::heat_capacity_per_volume, {1e3, 1e8}, layer.heat_capacity_j_per_m3_k);
    read("side", Dimension::length, {1e-4, 1}, layer.side_m);
}

/// The block that each of a device's cores lies in.
std::vector<std::string> blocks_of(const Device& device, const Value& entry, const Floorplan& given) {
    std::vector<std::string> names;
    if (const auto heats = Fields{entry}.optional("heats")) {
        for (const Value& name : heats->one_or_more()) names.push_back(name.text());
    } else if (device.kind() != DeviceKind::cpu || device.cores > most_cores_with_own_blocks ||
               std::any_of(given.begin(), given.end(), [&](const Block& block) { return block.name == device.name; })) {
        names.push_back(device.name);
    }
    const bool is_one_block = names.size() == 1;
    while (names.size() < device.cores)
        names.push_back(is_one_block ? names.front() : core_node_name(device.name, names.size()));
    names.resize(device.cores);
    return names;
}

/// A memory is a chip of its own, unless it is given an area.
bool is_on_die(const Device& device) { return device.is_processor() || device.core_area_m2 > 0; }

Floorplan lay_out_devices(const Fields& settings, const DeviceEntries& entries, const Platform& platform) {
    std::vector<std::vector<BlockArea>> groups;
    const auto add = [&](const std::string& name, double area_m2) {
        for (std::vector<BlockArea>& group : groups) {
            const auto is_named = [&](const BlockArea& block) { return block.name == name; };
            if (const auto block = std::find_if(group.begin(), group.end(), is_named); block != group.end()) {
                block->area_m2 += area_m2;
                return &group == &groups.back();
            }
        }
        groups.back().push_back({name, area_m2});
        return true;
    };
    for (const DeviceId id : entries.ids()) {
        const Device& device = platform.devices[id];
        if (!is_on_die(device)) continue;
        if (device.core_area_m2 == 0) {
            entries[id].fail(
                "the floorplan is laid out from areas, and this device has none; add one core's, like 'area: 2 mm2'");
        }
        groups.emplace_back();
        for (const std::string& name : blocks_of(device, entries[id], {})) {
            if (add(name, device.core_area_m2) || Fields{entries[id]}.optional("heats")) continue;
            entries[id].fail(fmt::format("another device has a block named {}; rename this device", quote(name)));
        }
        if (groups.back().empty()) groups.pop_back();
    }
    if (const auto other = settings.optional("other_area")) {
        groups.emplace_back();
        if (!add("other", read_area_m2(*other))) other->fail("a device has a block named 'other'; rename it");
    }
    return lay_out(groups);
}

}  // namespace

Package read_package(const Value& value) {
    const Fields fields =
        value.fields({"chip", "interface", "spreader", "sink", "convection", "convection_capacitance"});
    Package package;
    read_layer(fields.optional("chip"), false, package.chip);
    read_layer(fields.optional("interface"), false, package.interface);
    read_layer(fields.optional("spreader"), true, package.spreader);
    read_layer(fields.optional("sink"), true, package.sink);
    if (const auto convection = fields.optional("convection")) package.convection = read_resistances(*convection, 1);
    fields.read("convection_capacitance", package.convection_capacitance, {0, 1e6});
    return package;
}

void read_die(const Fields& thermal, const DeviceEntries& devices, Platform& platform) {
    const yaml::Node nothing = yaml::Node::map();
    const Value package = thermal.optional("package").value_or(Value{nothing});
    const Fields settings = thermal.optional("floorplan").value_or(Value{nothing}).fields({"file", "other_area"});
    const auto file = settings.optional("file");
    const Floorplan given = file ? hotspot::read_floorplan(file->file(), platform.warnings) : Floorplan{};
    Floorplan& floorplan = platform.thermal.floorplan;
    floorplan = file ? given : lay_out_devices(settings, devices, platform);
    if (block_model_nodes(floorplan.size()) > most_thermal_nodes) {
        thermal.self().fail(
            fmt::format("{} blocks need {} nodes, and the limit is {}; let 'heats' name one block for all "
                        "of a device's cores",
                        floorplan.size(), block_model_nodes(floorplan.size()), most_thermal_nodes));
    }
    platform.thermal.network = build_block_model(floorplan, read_package(package), package.place());

    const std::vector<std::string> names = names_of(floorplan);
    for (const DeviceId id : devices.ids()) {
        Device& device = platform.devices[id];
        if (!is_on_die(device)) continue;
        for (const std::string& name : blocks_of(device, devices[id], given)) {
            const auto block = std::find(names.begin(), names.end(), name);
            if (block == names.end()) {
                devices[id].fail(
                    fmt::format("the floorplan has no block {}; add it, or name this device's blocks in 'heats'; {}",
                                quote(name), suggest(name, names)));
            }
            device.heats.emplace_back(static_cast<std::size_t>(block - names.begin()));
        }
    }
}

}  // namespace soctwin
