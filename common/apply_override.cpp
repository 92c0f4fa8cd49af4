#include "common/apply_override.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "common/lineage.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/cooling_layers.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/platform_layers.hpp"

namespace soctwin {
namespace {

using yaml::Node;

/// The scenario key that outranks `key`; empty if none does.
std::string outranking_key(const std::string& key) {
    static constexpr std::array<std::pair<const char*, const char*>, 5> lower_and_higher{{
        {"platform.environment.ambient", "ambient"},
        {"platform.environment.start", "start"},
        {"platform.runtime.setup", "setup"},
        {"platform.runtime.devices", "devices"},
        {"workload.layout", "layout"},
    }};
    for (const auto& [lower, higher] : lower_and_higher) {
        if (is_at_or_below(key, lower)) return higher;
    }
    const std::vector<std::string> steps = split(key, '.');
    const bool is_tunable = steps.size() == 6 && starts_with(key, "platform.devices.") && steps[3] == "tunables";
    return is_tunable ? fmt::format("tunables.{}.{}.{}", steps[2], steps[4], steps[5]) : "";
}

/// A new split replaces the shares that a file gives to single kernels or layers.
void remove_written_shares(Node& scenario, const char* key) {
    Node* kernels = scenario.find(key);
    if (kernels == nullptr) return;
    const auto is_from_file = [](const Node& shares) { return shares.place.is_in_file(); };
    auto& own_shares = kernels->children;
    own_shares.erase(std::remove_if(own_shares.begin(), own_shares.end(), is_from_file), own_shares.end());
    if (own_shares.empty()) scenario.erase(key);
}

bool removes_a_link(const Override& change) {
    return starts_with(change.key, "platform.thermal.links.") && change.value.kind == Node::Kind::null;
}

Node layer_of(const Override& change) {
    Node layer = Node::map();
    yaml::set_path(layer, change.key, change.value);
    return layer;
}

}  // namespace

void remove_outranking_keys(Node& scenario, const std::string& key, const Node& defaults) {
    for (const auto& [lower, value] : scalars_of(defaults, key)) {
        const std::string higher = outranking_key(lower);
        const Node* rival = higher.empty() ? nullptr : yaml::find_path(scenario, higher);
        if (rival == nullptr || rival->kind == Node::Kind::null) continue;
        if (rival->place.is_typed()) refuse_conflict(value->place, rival->place, higher);
        yaml::set_path(scenario, higher, Node{});
    }
}

bool chooses_a_part(const Override& change) {
    const std::vector<std::string> steps = split(change.key, '.');
    if (!starts_with(change.key, "platform.devices.") || change.value.kind == Node::Kind::null) return false;
    if (steps.size() == 3) return yaml::names_a_part(change.value);
    return steps.size() == 4 && (steps[3] == "extends" || steps[3] == "like");
}

void apply_override(Node& scenario, const Override& change) {
    // A whole platform or workload brings its defaults, which the scenario is meant to outrank.
    if (!names_a_file(change.key)) remove_outranking_keys(scenario, change.key, change.value);
    if (change.key == "split" || change.key == "mapping") remove_written_shares(scenario, "kernel_split");
    if (change.key == "split") remove_written_shares(scenario, "mapping");
    Node* platform = scenario.find("platform");
    if (platform != nullptr && removes_a_link(change))
        yaml::drop_replaced_fan(*platform, *layer_of(change).find("platform"));
    if (platform != nullptr && chooses_a_part(change)) {
        Node layer = layer_of(change);
        layer.find("platform")->place = platform->place;
        yaml::lay_platform(*platform, *layer.find("platform"));
        // It is another board, so a fit to its trace must not pass for one of the first.
        const Node* setups = yaml::find_path(*platform, "lineage.setups");
        add_own_setup(*platform, (setups != nullptr ? yaml::emit_line(*setups) : "") + yaml::emit_line(layer));
    } else {
        yaml::set_path(scenario, change.key, change.value);
    }
    if (starts_with(change.key, "platform.devices")) yaml::expand_devices(*scenario.find("platform"));
}

}  // namespace soctwin
