#include "hw-bridge/session/run_plan.hpp"

#include <algorithm>

#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/load.hpp"
#include "hw-bridge/opencl/devices.hpp"
#include "workloads/description/kernel_split.hpp"

namespace soctwin::bridge {
namespace {

using yaml::Node;

constexpr yaml::Range up_to_a_month{1e-6, 30 * 24 * 3600};

bool is_scenario(const std::string& name_or_path, std::size_t depth = 0, const Place& place = {}) {
    const std::vector<std::string> bundled = bundled_names(scenario_folder);
    const fs::path path = path_from(place, name_or_path);
    if (!is_present(path) || fs::is_directory(path))
        return std::count(bundled.begin(), bundled.end(), name_or_path) > 0;
    const Node file = yaml::load(path);
    for (const char* key : {"platform", "workload", "split"}) {
        if (file.find(key) != nullptr) return true;
    }
    const Node* base = file.find("extends");
    if (base == nullptr || depth > yaml::most_extended_files) return false;
    return is_scenario(yaml::Value{*base, "extends"}.one_or_more()[0].text(), depth + 1, base->place);
}

std::size_t index_of(const yaml::Value& place, const std::string& word) {
    try {
        return find_device(word).index;
    } catch (const InputError& error) {
        place.fail(error.what());
    }
}

/// Without a platform, devices are OpenCL's, in its order.
void read_opencl_split(const yaml::Fields& fields, RunPlan& plan) {
    const auto split = fields.optional("split");
    std::multimap<std::size_t, std::string> named;
    if (split && !split->is_scalar()) {
        double sum = 0;
        for (const yaml::Value& share : split->entries()) {
            named.emplace(index_of(share, share.key()), share.key());
            sum += share.fraction();
        }
        const auto is_gpu = [](const OpenClDevice& device) { return device.type == "gpu"; };
        const bool has_one_gpu = std::count_if(opencl_devices().begin(), opencl_devices().end(), is_gpu) == 1;
        if (sum < 1 - 1e-9 && has_one_gpu && named.count(find_device("gpu").index) == 0)
            named.emplace(find_device("gpu").index, "gpu");
    } else if (const auto devices = fields.optional("devices")) {
        for (const yaml::Value& word : devices->one_or_more()) named.emplace(index_of(word, word.text()), word.text());
    } else {
        for (const OpenClDevice& device : opencl_devices()) named.emplace(device.index, std::to_string(device.index));
    }
    for (const auto& entry : named) plan.devices.push_back(entry.second);
    if (split) plan.split = read_split(*split, {plan.devices});
    plan.kernel_shares = read_kernel_split(fields, plan.split.method, {plan.devices}, plan.program.workload);
}

void read_platform_split(const yaml::Fields& fields, RunPlan& plan) {
    const std::vector<std::string> processors = plan.platform.processor_names();
    Split all;
    if (const auto split = fields.optional("split")) all = read_split(*split, {processors, plan.platform.gpu_names()});
    std::vector<std::string> listed = plan.platform.default_devices;
    if (const auto devices = fields.optional("devices")) {
        listed.clear();
        for (const yaml::Value& name : devices->one_or_more())
            listed.push_back(processors[name.one_of(processors, "device")]);
    }
    const KernelShares by_kernel =
        read_kernel_split(fields, all.method, {processors, plan.platform.gpu_names()}, plan.program.workload);
    plan.split.method = all.method;
    for (std::size_t i = 0; i < processors.size(); ++i) {
        // A device without a share need not be there.
        bool has_work =
            all.shares.empty() ? std::count(listed.begin(), listed.end(), processors[i]) > 0 : all.shares[i] > 0;
        for (const auto& own : by_kernel) has_work = has_work || own.second[i] > 0;
        if (!has_work) continue;
        for (const auto& [kernel, shares] : by_kernel) plan.kernel_shares[kernel].push_back(shares[i]);
        plan.devices.push_back(processors[i]);
        if (!all.shares.empty()) plan.split.shares.push_back(all.shares[i]);
    }
}

/// What describes the room or the simulation is let through, but not what asks the board for something it will not do.
void refuse_what_cannot_run(const yaml::Fields& fields, const RunPlan& plan) {
    if (const auto threads = fields.optional("threads")) {
        threads->fail("'run' uses the OpenCL runtime's own threads; drop 'threads', or use 'soctwin-bridge threads'");
    }
    for (const char* key : {"cpu_scheduler", "offline"}) {
        if (const auto value = fields.optional(key))
            value->fail("the bridge leaves the board's scheduler and cores as they are; drop this");
    }
    for (const yaml::Value& device : fields.entries("tunables")) {
        const Node* governor = yaml::find_path(plan.document, "governor." + device.key());
        for (const yaml::Value& tunables : device.entries()) {
            if (!tunables.place().is_typed() && (governor == nullptr || governor->text != tunables.key())) continue;
            tunables.fail("the bridge does not set a governor's tunables; write them to sysfs, and drop them here");
        }
    }
    const auto devices = fields.optional("devices");
    if (devices && devices->place().is_typed() && plan.split.method == SplitMethod::shares) {
        devices->fail("the shares already choose the devices; add --split balanced, dynamic or guided");
    }
}

}  // namespace

Node load_run_document(const std::string& name_or_path, const Overrides& overrides) {
    Node scenario = Node::map();
    if (is_scenario(name_or_path)) {
        scenario = yaml::load_extended(locate(scenario_folder, name_or_path), scenario_folder);
    } else if (!name_or_path.empty()) {
        scenario.put("workload", Node::scalar(name_or_path));
    }
    if (scenario.find("platform") == nullptr) scenario.put("platform", Node::map());
    return resolve_scenario_document(std::move(scenario), overrides);
}

RunPlan read_board_plan(const std::string& scenario, const Overrides& overrides) {
    Node tree =
        scenario.empty() ? Node::map() : yaml::load_extended(locate(scenario_folder, scenario), scenario_folder);
    if (tree.find("platform") == nullptr) tree.put("platform", Node::map());
    tree.put("workload", Node::map());
    RunPlan plan;
    plan.document = resolve_scenario_document(std::move(tree), overrides);
    const yaml::Fields fields = yaml::Value{plan.document}.fields(scenario_keys());
    plan.platform = read_platform_map(fields.required("platform").node());
    plan.clocks = read_clock_requests(fields, plan.platform);
    plan.platform.is_empty() ? read_opencl_split(fields, plan) : read_platform_split(fields, plan);
    return plan;
}

RunPlan read_run_plan(Node document) {
    RunPlan plan;
    plan.document = std::move(document);
    // The keys that only the twin needs are let through.
    const yaml::Fields fields = yaml::Value{plan.document}.fields(scenario_keys());
    plan.platform = read_platform_map(fields.required("platform").node());
    plan.program = read_kernel_program(yaml::Value{fields.required("workload").node()});
    plan.layout = plan.program.workload.layout;
    if (const auto layout = fields.optional("layout")) plan.layout = read_layout(*layout);
    plan.clocks = read_clock_requests(fields, plan.platform);
    if (const auto throttle = fields.optional("throttle")) plan.wants_no_throttling = !throttle->boolean();
    if (const auto start = fields.optional("start");
        start && start->is_scalar() && start->text() != "idle" && start->text() != "ambient") {
        plan.start = start->quantity<Celsius>({-50, 200});
    }
    if (const auto duration = fields.optional("duration")) plan.duration = duration->quantity<Seconds>(up_to_a_month);
    plan.platform.is_empty() ? read_opencl_split(fields, plan) : read_platform_split(fields, plan);
    refuse_what_cannot_run(fields, plan);
    return plan;
}

}  // namespace soctwin::bridge
