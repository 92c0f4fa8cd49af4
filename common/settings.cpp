#include "common/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "common/lineage.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/platform_layers.hpp"

namespace soctwin {
namespace {

using yaml::Node;

bool names_a_file(std::string_view key) { return key == "platform" || key == "workload"; }

Node typed_scalar(const std::string& key, const std::string& text, const std::string& argument) {
    Node node = Node::scalar(text);
    node.key = key;
    node.key_place = node.place = Place::typed(printable(argument));
    return node;
}

/// "big=0.6,gpu=0.4" as a map.
Node typed_pairs(const std::string& flag, const std::string& text, std::string_view example) {
    Node map = Node::map();
    map.place = Place::typed(printable(flag + " " + text));
    for (const std::string& pair : split(text, ',')) {
        const std::vector<std::string> sides = split(pair, '=');
        if (sides.size() != 2 || sides[0].empty() || sides[1].empty()) {
            throw InputError{map.place,
                             fmt::format("{} is not DEVICE=VALUE; write it like {} {}", quote(pair), flag, example)};
        }
        if (map.find(sides[0]) != nullptr) {
            throw InputError{map.place, fmt::format("{} is named twice; keep one", quote(sides[0]))};
        }
        map.put(sides[0], typed_scalar(sides[0], sides[1], fmt::format("{} {}", flag, pair)));
    }
    return map;
}

std::vector<Node> settings_of_flags(const Arguments& flags) {
    std::vector<Node> settings;
    for (const std::string key : {"platform", "workload"}) {
        const std::string flag = "--" + key;
        if (const auto name = flags.value(flag)) settings.push_back(typed_scalar(key, *name, flag + " " + *name));
    }
    if (const auto text = flags.value("--split")) {
        const bool is_method = text->find('=') == std::string::npos;
        settings.push_back(is_method ? typed_scalar("", *text, "--split " + *text)
                                     : typed_pairs("--split", *text, "big=0.6,gpu=0.4"));
        settings.back().key = "split";
    }
    if (const auto text = flags.value("--devices")) {
        Node& list = settings.emplace_back(Node::list());
        list.key = "devices";
        list.place = Place::typed(printable("--devices " + *text));
        for (const std::string& name : split(*text, ',')) {
            list.children.push_back(typed_scalar("", name, list.place.name));
        }
    }
    const auto add_per_device = [&](const std::string& key, const std::string& flag, std::string_view example) {
        for (const std::string& text : flags.values(flag)) {
            for (Node& value : typed_pairs(flag, text, example).children) {
                value.key = key + "." + value.key;
                settings.push_back(std::move(value));
            }
        }
    };
    add_per_device("frequency", "--freq", "big=1500MHz,gpu=600MHz");
    add_per_device("governor", "--governor", "big=powersave");
    if (flags.has("--no-throttle")) settings.push_back(typed_scalar("throttle", "false", "--no-throttle"));
    return settings;
}

/// The scalars of a value, by their dotted keys.
void collect_scalars(const Node& value, const std::string& key, std::map<std::string, const Node*>& scalars) {
    if (value.kind == Node::Kind::scalar) scalars[key] = &value;
    for (std::size_t i = 0; i < value.children.size(); ++i) {
        const Node& child = value.children[i];
        collect_scalars(child, key + "." + (value.kind == Node::Kind::list ? std::to_string(i) : child.key), scalars);
    }
}

[[noreturn]] void refuse_pair(const Node& one, const Node& other, const std::string& key) {
    throw InputError{one.place,
                     fmt::format("this conflicts with '{}': both decide {}; keep one", other.place.text(), quote(key))};
}

void refuse_contradictions(const std::vector<Node>& settings) {
    std::map<std::string, const Node*> earlier;
    for (const Node& setting : settings) {
        std::map<std::string, const Node*> own;
        collect_scalars(setting, setting.key, own);
        for (const auto& [key, value] : earlier) {
            const bool is_turned_into_map = is_at_or_below(setting.key, key) && !names_a_file(key);
            if (!replaces(setting.key, key) && !is_turned_into_map) continue;
            if (own.count(key) == 0 || own.at(key)->text != value->text) refuse_pair(setting, *value, key);
        }
        earlier.merge(own);
    }
}

/// The scenario key that outranks `key`; empty if none does.
std::string outranking_key(const std::string& key) {
    static constexpr std::array<std::pair<const char*, const char*>, 5> defaults_and_overrides{{
        {"platform.environment.ambient", "ambient"},
        {"platform.environment.start", "start"},
        {"platform.runtime.setup", "setup"},
        {"platform.runtime.devices", "devices"},
        {"workload.layout", "layout"},
    }};
    for (const auto& [lower, higher] : defaults_and_overrides) {
        if (is_at_or_below(key, lower)) return higher;
    }
    const std::vector<std::string> steps = split(key, '.');
    const bool is_tunable = steps.size() == 6 && starts_with(key, "platform.devices.") && steps[3] == "tunables";
    return is_tunable ? fmt::format("tunables.{}.{}.{}", steps[2], steps[4], steps[5]) : "";
}

void remove_what_outranks(Node& scenario, const Node& setting) {
    // A whole platform or workload brings its defaults, which the scenario is meant to override.
    if (!names_a_file(setting.key)) remove_overrides_of(scenario, setting);
    Node* kernels = scenario.find("kernel_split");
    if (setting.key != "split" || kernels == nullptr) return;
    const auto is_from_file = [](const Node& shares) { return shares.place.is_in_file(); };
    auto& own_shares = kernels->children;
    own_shares.erase(std::remove_if(own_shares.begin(), own_shares.end(), is_from_file), own_shares.end());
    if (own_shares.empty()) scenario.erase("kernel_split");
}

}  // namespace

bool is_at_or_below(std::string_view key, std::string_view outer) {
    return starts_with(key, outer) && (key.size() == outer.size() || key[outer.size()] == '.');
}

bool replaces(std::string_view key, std::string_view earlier_key) {
    return names_a_file(key) ? key == earlier_key : is_at_or_below(earlier_key, key);
}

Node read_setting(const std::string& assignment, const std::string& flag) {
    const std::string argument = flag + " " + assignment;
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos || trim(assignment.substr(equals + 1)).empty()) {
        throw InputError{Place{printable(argument)}, fmt::format("expected KEY=VALUE, like {} ambient=35C", flag)};
    }
    Node setting = yaml::parse_argument(assignment.substr(equals + 1), argument);
    setting.key = join(split(assignment.substr(0, equals), '.'), ".");
    return setting;
}

std::vector<Node> typed_settings(const Arguments& flags) {
    std::vector<Node> settings = settings_of_flags(flags);
    for (const std::string& assignment : flags.values("--set")) settings.push_back(read_setting(assignment));
    refuse_contradictions(settings);
    return settings;
}

std::optional<Node> typed_setting(const Arguments& flags, std::string_view key) {
    for (Node& setting : typed_settings(flags)) {
        if (is_at_or_below(setting.key, key)) return std::move(setting);
    }
    return std::nullopt;
}

void remove_overrides_of(Node& scenario, const Node& defaults) {
    std::map<std::string, const Node*> scalars;
    collect_scalars(defaults, defaults.key, scalars);
    for (const auto& [key, value] : scalars) {
        const std::string higher = outranking_key(key);
        const Node* rival = higher.empty() ? nullptr : yaml::find_path(scenario, higher);
        if (rival == nullptr || rival->kind == Node::Kind::null) continue;
        if (rival->place.is_typed()) refuse_pair(*value, *rival, higher);
        yaml::set_path(scenario, higher, Node{});
    }
}

bool chooses_a_part(const Node& setting) {
    const std::vector<std::string> steps = split(setting.key, '.');
    if (!starts_with(setting.key, "platform.devices.") || setting.kind == Node::Kind::null) return false;
    if (steps.size() == 3) return yaml::names_a_part(setting);
    return steps.size() == 4 && (steps[3] == "extends" || steps[3] == "like");
}

void put_setting(Node& scenario, const Node& setting) {
    remove_what_outranks(scenario, setting);
    if (Node* platform = scenario.find("platform"); platform != nullptr && chooses_a_part(setting)) {
        Node layer = Node::map();
        yaml::set_path(layer, setting.key, setting);
        layer.find("platform")->place = platform->place;
        yaml::lay_platform(*platform, *layer.find("platform"));
        // It is another board, so a fit to its trace must not pass for one of the first.
        const Node* setups = yaml::find_path(*platform, "lineage.setups");
        add_own_setup(*platform, (setups != nullptr ? yaml::emit_line(*setups) : "") + yaml::emit_line(layer));
    } else {
        yaml::set_path(scenario, setting.key, setting);
    }
    if (starts_with(setting.key, "platform.devices")) yaml::expand_devices(*scenario.find("platform"));
}

}  // namespace soctwin
