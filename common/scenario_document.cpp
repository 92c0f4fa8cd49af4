#include "common/scenario_document.hpp"

#include <fmt/core.h>

#include "common/apply_override.hpp"
#include "common/format_1_platform.hpp"
#include "common/lineage.hpp"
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
    migrate_copied_timing(content);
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
    migrate_copied_timing(content);
    yaml::expand_devices(scenario.put(key, std::move(content)));
}

bool reaches_inside_a_file(const Override& change) {
    return starts_with(change.key, "platform.") || starts_with(change.key, "workload.");
}

}  // namespace

Node load_scenario_document(const std::string& name_or_path, const Overrides& overrides) {
    if (name_or_path.empty()) return resolve_scenario_document(Node::map(), overrides);
    return resolve_scenario_document(yaml::load_extended(locate(scenario_folder, name_or_path), scenario_folder),
                                     overrides);
}

Node resolve_scenario_document(Node scenario, const Overrides& overrides) {
    for (const Override& change : overrides) {
        if (!reaches_inside_a_file(change)) apply_override(scenario, change);
    }
    expand(scenario, platform_folder);
    expand(scenario, workload_folder);
    for (const Override& change : overrides) {
        if (reaches_inside_a_file(change)) apply_override(scenario, change);
    }
    return scenario;
}

Node with_platform_settings(Node platform, const Overrides& overrides) {
    Node holder = Node::map();
    holder.put("platform", std::move(platform));
    for (const Override& change : overrides) {
        if (!starts_with(change.key, "platform.")) {
            throw InputError{change.origin(), "a platform's keys start with 'platform.'"};
        }
        apply_override(holder, change);
    }
    return std::move(holder.children.front());
}

Node load_platform_document(const std::string& name_or_path, const Place& place) {
    return load_named(platform_folder, name_or_path, place);
}

Node load_workload_document(const std::string& name_or_path, const Place& place) {
    return load_named(workload_folder, name_or_path, place);
}

bool is_about_the_board(const std::string& key) {
    const std::string top = key.substr(0, key.find('.'));
    return top == "platform" || top == "split" || top == "kernel_split" || top == "frequency" || top == "governor";
}

const std::vector<std::string>& scenario_keys() {
    static const std::vector<std::string> keys{
        "name",         "description",   "platform", "workload",     "split",   "devices", "layout",
        "frequency",    "governor",      "throttle", "ambient",      "start",   "setup",   "trace",
        "time_limit",   "kernel_split",  "tunables", "idle_clock",   "threads", "sweep",   "duration",
        "sustained_of", "cpu_scheduler", "offline",  "kernels_only", "mapping"};
    return keys;
}

}  // namespace soctwin
