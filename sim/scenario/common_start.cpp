#include "sim/scenario/common_start.hpp"

#include <algorithm>

namespace soctwin {
namespace {

using yaml::Node;

/// The entry under `key` for the clock of `owner`, which any of its core groups may name too.
const Node* entry_for(const Node& scenario, const std::string& key, const Node& devices, const std::string& owner) {
    const Node* entries = scenario.find(key);
    if (entries == nullptr) return nullptr;
    const auto found = std::find_if(entries->children.begin(), entries->children.end(), [&](const Node& entry) {
        const Node* group = yaml::find_path(devices, entry.key + ".group_of");
        return entry.kind == Node::Kind::scalar && (group != nullptr ? group->text : entry.key) == owner;
    });
    return found != entries->children.end() ? &*found : nullptr;
}

bool holds_its_clock(const Node* governor) {
    return governor == nullptr || governor->text == "performance" || governor->text == "userspace";
}

bool starts_idle(const Node& scenario) {
    const Node* start = scenario.find("start");
    if (start == nullptr || start->kind == Node::Kind::null)
        start = yaml::find_path(scenario, "platform.environment.start");
    return start == nullptr || start->kind == Node::Kind::null || start->text == "idle";
}

}  // namespace

std::vector<Override> common_start(const Node& base, const Node& changed) {
    const Node* devices = yaml::find_path(changed, "platform.devices");
    if (devices == nullptr || !starts_idle(changed)) return {};
    std::vector<Override> overrides;
    for (const Node& device : devices->children) {
        const bool held = holds_its_clock(entry_for(base, "governor", *devices, device.key));
        if (held == holds_its_clock(entry_for(changed, "governor", *devices, device.key))) continue;
        if (entry_for(changed, "idle_clock", *devices, device.key) != nullptr) continue;
        overrides.push_back({"idle_clock." + device.key, Node::scalar(held ? "set" : "lowest")});
    }
    return overrides;
}

}  // namespace soctwin
