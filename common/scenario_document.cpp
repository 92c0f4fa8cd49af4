#include "common/scenario_document.hpp"

#include <fmt/core.h>

#include "common/lineage.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin {
namespace {

using yaml::Node;

Node typed_scalar(const std::string& text, const std::string& argument) {
    Node node = Node::scalar(text);
    node.place = Place{printable(argument)};
    return node;
}

/// "big=0.6,gpu=0.4" as a map.
Node typed_pairs(const std::string& flag, const std::string& text, std::string_view example) {
    Node map = Node::map();
    map.place = Place{printable(flag + " " + text)};
    for (const std::string& pair : split(text, ',')) {
        const std::vector<std::string> sides = split(pair, '=');
        if (sides.size() != 2 || sides[0].empty() || sides[1].empty()) {
            throw InputError{map.place,
                             fmt::format("{} is not DEVICE=VALUE; write it like {} {}", quote(pair), flag, example)};
        }
        if (map.find(sides[0]) != nullptr) {
            throw InputError{map.place, fmt::format("{} is named twice; keep one", quote(sides[0]))};
        }
        map.put(sides[0], typed_scalar(sides[1], fmt::format("{} {}", flag, pair)));
    }
    return map;
}

void apply_per_device(Node& scenario, const std::string& key, const Arguments& flags, const std::string& flag,
                      std::string_view example) {
    for (const std::string& text : flags.values(flag)) {
        for (Node& value : typed_pairs(flag, text, example).children) {
            const std::string path = key + "." + value.key;
            yaml::set_path(scenario, path, std::move(value));
        }
    }
}

void apply_flags(Node& scenario, const Arguments& flags) {
    for (const std::string key : {"platform", "workload"}) {
        const std::string flag = "--" + key;
        if (const auto name = flags.value(flag)) scenario.put(key, typed_scalar(*name, flag + " " + *name));
    }
    if (const auto text = flags.value("--split")) {
        const bool is_method = text->find('=') == std::string::npos;
        scenario.put("split", is_method ? typed_scalar(*text, "--split " + *text)
                                        : typed_pairs("--split", *text, "big=0.6,gpu=0.4"));
    }
    if (const auto text = flags.value("--devices")) {
        Node& list = scenario.put("devices", Node::list());
        list.place = Place{printable("--devices " + *text)};
        for (const std::string& name : split(*text, ',')) list.children.push_back(typed_scalar(name, list.place.name));
    }
    apply_per_device(scenario, "frequency", flags, "--freq", "big=1500MHz,gpu=600MHz");
    apply_per_device(scenario, "governor", flags, "--governor", "big=powersave");
    if (flags.has("--no-throttle")) scenario.put("throttle", typed_scalar("false", "--no-throttle"));
}

/// Resolves `extends` in each of a platform's devices.
void expand_devices(Node& platform) {
    Node* devices = platform.find("devices");
    if (devices == nullptr || devices->kind != Node::Kind::map) return;
    for (Node& device : devices->children) {
        if (device.find("extends") == nullptr) continue;
        Node expanded = yaml::resolve_extends(device, device_shelf);
        expanded.key = device.key;
        expanded.key_place = device.key_place;
        device = std::move(expanded);
    }
}

Node load_named(const Shelf& shelf, const std::string& name_or_path, const Place& place) {
    Node content = yaml::load_extended(locate(shelf, name_or_path, place), shelf);
    if (content.find("name") == nullptr) content.put("name", Node::scalar(name_or_path));
    expand_devices(content);
    note_hardware(content);
    return content;
}

/// Replaces a name by its file's content, and resolves `extends` in content written in place.
void expand(Node& scenario, const Shelf& shelf) {
    const std::string key{shelf.noun};
    const Node* named = scenario.find(key);
    if (named == nullptr || named->kind == Node::Kind::null) {
        throw InputError{scenario.place,
                         fmt::format("the scenario has no '{0}'; add that key or pass --{0}. Bundled: {1}", key,
                                     join(bundled_names(shelf)))};
    }
    Node content = named->kind == Node::Kind::map ? yaml::resolve_extends(*named, shelf)
                                                  : load_named(shelf, yaml::Value{*named, key}.text(), named->place);
    expand_devices(scenario.put(key, std::move(content)));
}

bool reaches_inside_a_file(const std::string& assignment) {
    return starts_with(trim(assignment), "platform.") || starts_with(trim(assignment), "workload.");
}

}  // namespace

std::vector<Option> scenario_options() {
    using Kind = Option::Kind;
    return {
        {"--platform", Kind::value, "P", "A bundled platform or a file, in place of the scenario's"},
        {"--workload", Kind::value, "W", "A bundled workload or a file, in place of the scenario's"},
        {"--split", Kind::value, "SHARES", "big=0.6,gpu=0.4, or balanced, dynamic or guided"},
        {"--devices", Kind::value, "NAMES", "The devices that balanced, dynamic and guided use: little,big,gpu"},
        {"--freq", Kind::values, "CLOCKS", "big=1500MHz,gpu=600MHz"},
        {"--governor", Kind::values, "NAMES", "big=powersave"},
        {"--no-throttle", Kind::flag, "", "Ignore the thermal trips that cap clocks or shut down"},
        {"--set", Kind::values, "KEY=VALUE", "Any scenario key; platform.KEY and workload.KEY reach inside those"},
    };
}

Node load_scenario_document(const std::string& name_or_path, const Arguments& flags) {
    if (name_or_path.empty()) return resolve_scenario_document(Node::map(), flags);
    return resolve_scenario_document(yaml::load_extended(locate(scenario_shelf, name_or_path), scenario_shelf), flags);
}

Node resolve_scenario_document(Node scenario, const Arguments& flags) {
    apply_flags(scenario, flags);
    for (const std::string& assignment : flags.values("--set")) {
        if (!reaches_inside_a_file(assignment)) apply_setting(scenario, assignment);
    }
    expand(scenario, platform_shelf);
    expand(scenario, workload_shelf);
    for (const std::string& assignment : flags.values("--set")) {
        if (reaches_inside_a_file(assignment)) apply_setting(scenario, assignment);
    }
    return scenario;
}

void apply_setting(Node& document, const std::string& assignment, const std::string& flag) {
    const std::string argument = flag + " " + assignment;
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos || trim(assignment.substr(equals + 1)).empty()) {
        throw InputError{Place{printable(argument)}, fmt::format("expected KEY=VALUE, like {} ambient=35C", flag)};
    }
    yaml::set_path(document, assignment.substr(0, equals),
                   yaml::parse_argument(assignment.substr(equals + 1), argument));
    if (Node* platform = document.find("platform")) expand_devices(*platform);
}

Node with_platform_settings(Node platform, const std::vector<std::string>& assignments) {
    Node holder = Node::map();
    holder.put("platform", std::move(platform));
    for (const std::string& assignment : assignments) {
        if (!starts_with(assignment, "platform.")) {
            throw InputError{Place{"--set " + printable(assignment)}, "a platform's keys start with 'platform.'"};
        }
        apply_setting(holder, assignment);
    }
    return std::move(holder.children.front());
}

Node load_platform_document(const std::string& name_or_path, const Place& place) {
    return load_named(platform_shelf, name_or_path, place);
}

Node load_workload_document(const std::string& name_or_path, const Place& place) {
    return load_named(workload_shelf, name_or_path, place);
}

}  // namespace soctwin
