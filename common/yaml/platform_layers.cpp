#include "common/yaml/platform_layers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "common/operating_points.hpp"
#include "common/yaml/cooling_layers.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::yaml {
namespace {

/// By device, slowest first.
using Frequencies = std::map<std::string, std::vector<Hertz>>;

const Node* stated(const Node& map, std::string_view key) {
    const Node* value = map.find(key);
    return value != nullptr && value->kind != Node::Kind::null ? value : nullptr;
}

Node* below(Node& root, std::string_view path) { return const_cast<Node*>(find_path(root, path)); }

void erase_below(Node& root, std::string_view path, const std::string& key) {
    if (Node* parent = below(root, path)) parent->erase(key);
}

/// Malformed points are passed over here. Reading the platform reports them.
Frequencies frequencies_of(Node platform) {
    expand_devices(platform);
    const Node& devices = *platform.find("devices");
    Frequencies all;
    for (const Node& device : devices.children) {
        const Node* points = device.find("operating_points");
        const Node* like = device.find("like");
        if (points == nullptr && like != nullptr) points = find_path(devices, like->text + ".operating_points");
        if (points == nullptr) continue;
        for (const Node& point : points->children) {
            if (!point.children.empty()) all[device.key].push_back(Value{point.children[0]}.quantity<Hertz>(positive));
        }
    }
    for (auto& entry : all) std::sort(entry.second.begin(), entry.second.end());
    return all;
}

void rewrite(Node& value, std::string text) {
    if (value.kind != Node::Kind::scalar || value.place.is_typed() || value.text == text) return;
    value.provenance = {Origin::assumed, "", fmt::format("{} of the replaced part, scaled to this one", value.text)};
    value.text = std::move(text);
}

/// Each cap and cooling state of `device` moves to the same share of its new top clock.
void carry_trip(Node& trip, const std::string& device, const std::vector<Hertz>& from, const std::vector<Hertz>& to) {
    if (Node* cap = below(trip, "cap." + device); cap != nullptr && cap->kind == Node::Kind::scalar) {
        const Hertz carried = to[point_at_share_of_top(to, Value{*cap}.quantity<Hertz>(positive) / from.back())];
        rewrite(*cap, fmt::format("{:.10g} MHz", in_megahertz(carried)));
    }
    Node* states = below(trip, "states." + device);
    if (states == nullptr) return;
    const auto carry = [&](Node& state) {
        if (state.kind != Node::Kind::scalar || state.place.is_typed()) return;
        const auto steps_down = static_cast<std::size_t>(Value{state}.whole(0, from.size() - 1));
        const Hertz clock = from[from.size() - 1 - steps_down];
        rewrite(state, std::to_string(to.size() - 1 - point_at_share_of_top(to, clock / from.back())));
    };
    carry(*states);
    for (Node& bound : states->children) carry(bound);
}

void carry_trips(Node& platform, const std::string& device, const Frequencies& before, const Frequencies& after) {
    Node* zones = below(platform, "thermal.zones");
    if (zones == nullptr || before.count(device) == 0 || after.count(device) == 0) return;
    for (Node& zone : zones->children) {
        Node* trips = zone.find("trips");
        if (trips == nullptr) continue;
        for (Node& trip : trips->children) carry_trip(trip, device, before.at(device), after.at(device));
    }
}

/// What the command line says of a device holds whichever part it is, and in whatever order the flags come.
Node typed_keys(const Node& device) {
    Node kept = Node::map();
    kept.place = device.place;
    for (const Node& child : device.children) {
        if (child.kind != Node::Kind::map) {
            if (child.place.is_typed()) kept.put(child.key, child);
        } else if (Node inner = typed_keys(child); !inner.children.empty()) {
            kept.put(child.key, std::move(inner));
        }
    }
    return kept;
}

/// Leaves only what belongs to the board rather than to the part.
void vacate(Node& device) {
    Node kept = typed_keys(device);
    for (const char* key : {"extends", "like", "group_of"}) kept.erase(key);
    for (const char* key : {"heats", "bridge"}) {
        if (const Node* value = device.find(key)) kept.put(key, *value);
    }
    device.children = std::move(kept.children);
}

/// A part's further core groups leave with it, unless the new layer speaks of them.
void remove_core_groups(Node& platform, const std::string& owner, const Node& new_devices) {
    Node& devices = *platform.find("devices");
    for (const Node& device : std::vector<Node>{devices.children}) {
        const Node* group_of = device.find("group_of");
        if (group_of == nullptr || group_of->text != owner || new_devices.find(device.key) != nullptr) continue;
        if (!typed_keys(device).children.empty()) continue;
        devices.erase(device.key);
        if (Node* usual = below(platform, "runtime.devices")) {
            const auto is_it = [&](const Node& name) { return name.text == device.key; };
            auto& names = usual->children;
            names.erase(std::remove_if(names.begin(), names.end(), is_it), names.end());
        }
    }
}

/// Drops what was measured of the earlier hardware, and notes under `calibration.new_parts` which set-ups had been
/// timed without this part. `over` may go on stating one of those.
void withdraw_calibration(Node& platform, const Node& over, const Node& device) {
    for (const char* key : {"time_error", "intervals"}) erase_below(platform, "calibration", key);
    erase_below(platform, "calibration.load_activity", device.key);
    erase_below(platform, "calibration.range", "frequency." + device.key);
    erase_below(platform, "calibration.range", "devices." + device.key + ".cores");
    Node record = Node::map();
    record.place = device.place;
    const Node* setups = find_path(platform, "lineage.setups");
    if (setups != nullptr && find_path(over, "runtime.setup") == nullptr) record.put("earlier_setups", *setups);
    set_path(platform, "calibration.new_parts." + device.key, std::move(record));
}

/// Drops the inherited keys of devices that would win over those that `over` gives them.
void drop_outranking_keys(Node& base, const Node& over) {
    const Node* devices = over.find("devices");
    if (devices == nullptr) return;
    for (const Node& device : devices->children) {
        if (device.find("curve") == nullptr && (stated(device, "queueing") || stated(device, "banks")))
            erase_below(base, "devices." + device.key, "curve");
        if (Node* present = below(base, "devices." + device.key)) drop_replaced_timing(*present, device);
    }
}

}  // namespace

void drop_replaced_timing(Node& device, const Node& over) {
    for (const char* group : {"core", "memory"}) {
        const Node* values = over.find(group);
        if (values == nullptr) continue;
        for (const Node& value : values->children) erase_below(device, "format_1", value.key);
    }
}

bool names_a_part(const Node& device) { return stated(device, "extends") || stated(device, "like"); }

void lay_platform(Node& base, const Node& over) {
    drop_replaced_fan(base, over);
    drop_outranking_keys(base, over);
    const Node* new_devices = over.find("devices");
    const Node* old_devices = base.find("devices");
    if (new_devices == nullptr || old_devices == nullptr ||
        std::none_of(new_devices->children.begin(), new_devices->children.end(), names_a_part)) {
        return merge(base, over);
    }
    const Frequencies before = frequencies_of(base);
    std::vector<std::string> replaced;
    for (const Node& device : new_devices->children) {
        if (!names_a_part(device)) continue;
        const std::string& name = Value{device, "devices." + device.key}.key_as_name();
        if (Node* present = base.find("devices")->find(name)) {
            vacate(*present);
            remove_core_groups(base, name, *new_devices);
            withdraw_calibration(base, over, device);
            replaced.push_back(name);
        } else if (stated(device, "extends") && base.find("lineage") != nullptr) {
            withdraw_calibration(base, over, device);
        }
    }
    // The trips of `over` are written for the new parts, so those of `base` are carried over before they join.
    Node joined = base;
    merge(joined, over);
    const Frequencies after = frequencies_of(joined);
    const auto is_replaced = [&](const std::string& name) {
        return std::count(replaced.begin(), replaced.end(), name) > 0;
    };
    for (const Node& device : joined.find("devices")->children) {
        const Node* like = device.find("like");
        if (is_replaced(device.key) || (like != nullptr && is_replaced(like->text))) {
            carry_trips(base, device.key, before, after);
        }
    }
    merge(base, over);
}

void expand_devices(Node& platform) {
    Node* devices = platform.find("devices");
    if (devices == nullptr || devices->kind != Node::Kind::map) return;
    for (Node& device : devices->children) {
        if (device.find("extends") == nullptr) continue;
        Node expanded = resolve_extends(device, device_folder);
        expanded.key = device.key;
        expanded.key_place = device.key_place;
        device = std::move(expanded);
    }
}

}  // namespace soctwin::yaml
