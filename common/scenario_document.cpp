#include "common/scenario_document.hpp"

#include <fmt/core.h>

#include "common/lineage.hpp"
#include "common/settings.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/platform_layers.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin {
namespace {

using yaml::Node;

Node load_named(const BundleFolder& bundle, const std::string& name_or_path, const Place& place) {
    Node content = yaml::load_extended(locate(bundle, name_or_path, place), bundle);
    if (content.find("name") == nullptr) content.put("name", Node::scalar(name_or_path));
    yaml::expand_devices(content);
    note_hardware(content);
    return content;
}

/// Replaces a name by its file's content, and resolves `extends` in content written in place.
void expand(Node& scenario, const BundleFolder& bundle) {
    const std::string key{bundle.noun};
    const Node* named = scenario.find(key);
    if (named == nullptr || named->kind == Node::Kind::null) {
        throw InputError{scenario.place,
                         fmt::format("the scenario has no '{0}'; add that key or pass --{0}. Bundled: {1}", key,
                                     join(bundled_names(bundle)))};
    }
    Node content = named->kind == Node::Kind::map ? yaml::resolve_extends(*named, bundle)
                                                  : load_named(bundle, yaml::Value{*named, key}.text(), named->place);
    content.key_place = named->key_place;
    yaml::expand_devices(scenario.put(key, std::move(content)));
}

bool reaches_inside_a_file(const Node& setting) {
    return starts_with(setting.key, "platform.") || starts_with(setting.key, "workload.");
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
    return resolve_scenario_document(yaml::load_extended(locate(scenario_folder, name_or_path), scenario_folder),
                                     flags);
}

Node resolve_scenario_document(Node scenario, const Arguments& flags) {
    const std::vector<Node> settings = typed_settings(flags);
    for (const Node& setting : settings) {
        if (!reaches_inside_a_file(setting)) put_setting(scenario, setting);
    }
    expand(scenario, platform_folder);
    expand(scenario, workload_folder);
    for (const Node& setting : settings) {
        if (reaches_inside_a_file(setting)) put_setting(scenario, setting);
    }
    return scenario;
}

Node with_platform_settings(Node platform, const std::vector<std::string>& assignments) {
    Node holder = Node::map();
    holder.put("platform", std::move(platform));
    Arguments flags;
    flags.add("--set", assignments);
    for (const Node& setting : typed_settings(flags)) {
        if (!starts_with(setting.key, "platform.")) {
            throw InputError{setting.place, "a platform's keys start with 'platform.'"};
        }
        put_setting(holder, setting);
    }
    return std::move(holder.children.front());
}

Node load_platform_document(const std::string& name_or_path, const Place& place) {
    return load_named(platform_folder, name_or_path, place);
}

Node load_workload_document(const std::string& name_or_path, const Place& place) {
    return load_named(workload_folder, name_or_path, place);
}

}  // namespace soctwin
