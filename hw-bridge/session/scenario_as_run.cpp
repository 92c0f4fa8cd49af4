#include <fmt/core.h>

#include <algorithm>

#include "common/files/bundle.hpp"
#include "common/scenario_document.hpp"
#include "common/yaml/emit.hpp"
#include "hw-bridge/session/run_plan.hpp"

namespace soctwin::bridge {
namespace {

using yaml::Node;

/// A bundled workload by name, with what was changed in it. Any other in full.
Node portable_workload(Node workload) {
    const Node* name = workload.find("name");
    const std::vector<std::string> names = bundled_names(workload_folder);
    if (name == nullptr || std::count(names.begin(), names.end(), name->text) == 0) {
        make_paths_absolute(workload);
        return workload;
    }
    const Node bundled = load_workload_document(name->text);
    Node changed = Node::map();
    changed.put("extends", *name);
    changed.put("name", *name);
    for (const Node& entry : workload.children) {
        const Node* original = bundled.find(entry.key);
        if (original == nullptr || yaml::emit_line(*original) != yaml::emit_line(entry)) changed.put(entry.key, entry);
    }
    make_paths_absolute(changed);
    return changed.children.size() == 2 ? *name : changed;
}

}  // namespace

void make_paths_absolute(Node& workload) {
    for_each_path(workload, [](Node& named) {
        named.text = fs::absolute(path_from(named.place, named.text)).lexically_normal();
    });
}

std::string scenario_as_run(const RunPlan& plan, const std::vector<std::string>& devices, const Split& split,
                            const ClockRequests& clocks) {
    Node scenario = Node::map();
    if (!plan.platform.name.empty()) scenario.put("platform", Node::scalar(plan.platform.name));
    scenario.put("workload", portable_workload(*plan.document.find("workload")));
    Node shares = Node::map();
    Node listed = Node::list();
    for (std::size_t i = 0; i < devices.size(); ++i) {
        if (!split.shares.empty()) shares.put(devices[i], Node::scalar(fmt::format("{:.12g}", split.shares[i])));
        listed.children.push_back(Node::scalar(devices[i]));
    }
    scenario.put("split", split.shares.empty() ? Node::scalar(std::string{name_of(split.method)}) : shares);
    if (split.shares.empty()) scenario.put("devices", listed);
    for (const auto& [name, request] : clocks) {
        if (request.frequency) {
            yaml::set_path(scenario, "frequency." + name, Node::scalar(megahertz_text(*request.frequency)));
        }
        if (request.governor) yaml::set_path(scenario, "governor." + name, Node::scalar(*request.governor));
    }
    for (const char* key : {"kernel_split", "layout", "ambient", "start", "setup", "duration"}) {
        if (const Node* value = plan.document.find(key)) scenario.put(key, *value);
    }
    if (plan.program.workload.host_program) scenario.put("kernels_only", Node::scalar("true"));
    return yaml::emit(scenario);
}

}  // namespace soctwin::bridge
