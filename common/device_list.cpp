#include "common/device_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "common/text/strings.hpp"
#include "common/yaml/canonical.hpp"

namespace soctwin {
namespace {

using yaml::Fields;
using yaml::Node;
using yaml::Value;

constexpr std::array kind_names{"cpu", "gpu", "npu", "memory"};

Node laid_over(Node model, const Value& entry) {
    yaml::merge(model, entry.node());
    model.key = entry.key();
    model.key_place = entry.node().key_place;
    return model;
}

/// A core group takes from its owner whatever it does not say itself.
Node fill_in_group(const Value& entry, const Value& owner_name, const std::vector<Value>& entries) {
    std::vector<std::string> names;
    std::vector<Value> owners;
    for (const Value& other : entries) {
        if (other.node().find("group_of") != nullptr) continue;
        names.push_back(other.key());
        owners.push_back(other);
    }
    for (const std::string shared : {"kind", "operating_points", "switch_delay"}) {
        if (const auto own = Fields{entry}.optional(shared)) {
            own->fail(fmt::format("a core group has its owner's {}; set it on {}", shared, quote(owner_name.text())));
        }
    }
    const Value& owner = owners[owner_name.one_of(names, "owner")];
    if (read_kind(owner) == DeviceKind::memory) owner_name.fail("a memory has no core groups; name a CPU or GPU");
    Node model = owner.node();
    model.erase("bridge");
    model.erase("like");
    if (Node* power = model.find("power")) power->erase("base");
    return laid_over(std::move(model), entry);
}

/// A device that is `like` another takes all that it does not say itself, but has its own clock and heat.
Node fill_in_copy(const Value& entry, const Value& model_name, const std::vector<Value>& entries) {
    std::vector<std::string> names;
    std::vector<Value> models;
    for (const Value& other : entries) {
        if (other.node().find("group_of") != nullptr || other.node().find("like") != nullptr) continue;
        if (read_kind(other) == DeviceKind::memory) continue;
        names.push_back(other.key());
        models.push_back(other);
    }
    if (Fields{entry}.optional("group_of"))
        model_name.fail("a core group is like its owner already; drop one of the two");
    Node model = models[model_name.one_of(names, "model")].node();
    for (const char* own : {"bridge", "heats", "description"}) model.erase(own);
    return laid_over(std::move(model), entry);
}

/// Instructions a second on one core, or its cycles where no rate is stated. Malformed values are passed over here,
/// and reported when the device is read.
double core_speed(const Value& device) {
    double top_hz = 0;
    const auto points = Fields{device}.optional("operating_points");
    for (const Value& point : points ? points->items() : std::vector<Value>{}) {
        if (point.is_list() && !point.items().empty())
            top_hz = std::max(top_hz, point.items().front().quantity<Hertz>(yaml::any_sign).value());
    }
    const Node* rate = yaml::find_path(device.node(), "core.instructions_per_cycle");
    if (rate == nullptr || rate->kind != Node::Kind::scalar) return top_hz;
    return top_hz * Value{*rate, device.path() + ".core.instructions_per_cycle"}.number(yaml::any_sign);
}

std::string text_of(const Node& device, std::initializer_list<const char*> keys) {
    Node chosen = Node::map();
    for (const char* key : keys) {
        if (const Node* value = device.find(key)) chosen.children.push_back(*value);
    }
    return yaml::canonical_text(chosen);
}

auto rank_of(const Value& device) {
    const Node& written = device.node();
    return std::tuple{read_kind(device), written.find("group_of") != nullptr, core_speed(device),
                      written.find("like") != nullptr};
}

/// Devices of one rank are told apart by their other values. What a fit changes comes late, so that a fit seldom
/// changes the order. Names decide only between devices that are the same in all of them.
auto tie_break_of(const Node& device, const Node& all) {
    const Node* memory = all.find(yaml::text_at(device, "attached_to"));
    return std::tuple{text_of(device, {"cores", "core", "memory", "bandwidth", "latency", "bridge"}),
                      text_of(device, {"model", "operating_points", "switch_delay", "bus_priority", "bus_weight",
                                       "operations", "uncorrected", "area", "tunables", "launch_latency", "power"}),
                      memory != nullptr ? text_of(*memory, {"bandwidth", "latency", "operating_points", "power"}) : "",
                      text_of(device, {"heats", "group_of"}), device.key};
}

}  // namespace

std::string_view name_of(DeviceKind kind) { return kind_names.at(static_cast<std::size_t>(kind)); }

DeviceKind read_kind(const Value& device) {
    device.entries();
    const auto kind = Fields{device}.optional("kind");
    if (!kind) device.fail("the key 'kind' is missing; add it for a new device, or correct the device's name");
    return static_cast<DeviceKind>(kind->one_of({kind_names.begin(), kind_names.end()}, "kind"));
}

Node list_devices(const Value& devices) {
    const std::vector<Value> written = devices.entries();
    if (written.size() > most_devices) {
        devices.fail(fmt::format("there are {} devices; the limit is {}", written.size(), most_devices));
    }
    Node filled = Node::map();
    for (const Value& entry : written) {
        const auto model = Fields{entry}.optional("like");
        filled.children.push_back(model ? fill_in_copy(entry, *model, written) : entry.node());
    }
    const std::vector<Value> entries = Value{filled, devices.path()}.entries();
    std::vector<std::pair<decltype(rank_of(devices)), std::size_t>> ranked;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (const auto owner = Fields{entries[i]}.optional("group_of"))
            filled.children[i] = fill_in_group(entries[i], *owner, entries);
        ranked.emplace_back(rank_of(entries[i]), i);
    }
    std::sort(ranked.begin(), ranked.end(), [&](const auto& a, const auto& b) {
        if (a.first != b.first) return a.first < b.first;
        return tie_break_of(filled.children[a.second], filled) < tie_break_of(filled.children[b.second], filled);
    });
    Node listed = Node::map();
    for (const auto& each : ranked) listed.children.push_back(std::move(filled.children[each.second]));
    return listed;
}

}  // namespace soctwin
