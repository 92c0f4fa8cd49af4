#include "sim/scenario/cpu_scheduling.hpp"

#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "platform-models/description/cpu_cores.hpp"
#include "platform-models/scheduling/cpu_policy.hpp"
#include "sim/scenario/plugins.hpp"
#include "workloads/description/task_graph.hpp"

namespace soctwin {
namespace {

using yaml::Fields;
using yaml::Value;

constexpr std::size_t most_offline_entries = 1000;

bool has_idle_states(const Platform& platform) {
    return std::any_of(platform.devices.begin(), platform.devices.end(), [](const Device& device) {
        return device.kind() == DeviceKind::cpu && !std::get<Cpu>(device.model).idle_states.empty();
    });
}

CpuScheduling scheduling_by(const std::string& name, const LinuxKernel& kernel) {
    return {[name, kernel](const Platform& platform) { return make_cpu_policy(name, platform, kernel); }, kernel.tick};
}

std::vector<OfflineCores> read_offline(const Value& value, const Platform& platform) {
    if (value.is_list() && value.items().empty()) return {};
    const std::vector<Value> entries = value.one_or_more();
    if (entries.size() > most_offline_entries)
        value.fail(fmt::format("there are {} entries; the limit is {}", entries.size(), most_offline_entries));
    std::vector<OfflineCores> all;
    for (const Value& entry : entries) {
        if (!entry.is_map()) {
            all.push_back({read_cores(entry, platform), {}, {}});
            continue;
        }
        const Fields fields = entry.fields({"cpus", "from", "until"});
        OfflineCores& added = all.emplace_back(OfflineCores{read_cores(fields.required("cpus"), platform), {}, {}});
        fields.read("from", added.from, {0, longest_time_limit.value()});
        if (const auto until = fields.optional("until"))
            added.until = until->quantity<Seconds>({added.from.value(), longest_time_limit.value(), true});
    }
    return all;
}

bool is_offline(const std::vector<OfflineCores>& all, CoreId core, Seconds from, std::optional<Seconds> until) {
    return std::any_of(all.begin(), all.end(), [&](const OfflineCores& each) {
        return each.from <= from && (!each.until || (until && *each.until > *until)) &&
               std::binary_search(each.cores.begin(), each.cores.end(), core);
    });
}

/// A runtime makes workers for the cores that it finds, and a split leaves out a cluster that goes.
void fit_kernels_to_online_cores(const Fields& fields, Scenario& scenario) {
    const std::vector<OfflineCores>& offline = scenario.conditions.scheduling->offline;
    std::vector<DeviceId>& devices = scenario.devices;
    for (const DeviceId cluster : cpu_clusters(scenario.platform)) {
        const CoreSet cores = cores_of(scenario.platform, {cluster});
        const auto is_ever_online = [&](CoreId core) { return !is_offline(offline, core, {}, std::nullopt); };
        const auto online = static_cast<std::size_t>(std::count_if(cores.begin(), cores.end(), is_ever_online));
        if (online > 0 && online < cores.size()) scenario.working_cores[cluster] = online;
        if (!fields.optional("devices") && devices.size() > 1 && !stays_online(scenario, cores))
            devices.erase(std::remove(devices.begin(), devices.end(), cluster), devices.end());
    }
}

}  // namespace

std::optional<DeviceId> cluster_without_power(const Platform& platform) {
    for (const DeviceId id : cpu_clusters(platform)) {
        if (platform.devices[id].power.capacitance == Farads{}) return id;
    }
    return std::nullopt;
}

bool has_threads(const Workload& workload) {
    return !workload.programs.empty() || (workload.graph && workload.graph->has_serial_tasks());
}

void use_cpu_scheduler(const std::string& name, const LinuxKernel& kernel, Scenario& scenario) {
    scenario.cpu_scheduler = has_unequal_cpus(scenario.platform) ? name : "cfs";
    if (has_threads(scenario.workload) || has_idle_states(scenario.platform))
        scenario.conditions.scheduling = scheduling_by(name, kernel);
}

void read_cpu_scheduling(const Fields& fields, const LinuxKernel& kernel, bool has_schedutil, Scenario& scenario) {
    const Platform& platform = scenario.platform;
    const auto named = fields.optional("cpu_scheduler");
    const std::optional<DeviceId> unknown = cluster_without_power(platform);
    // Linux turns EAS on where it has an energy model and schedutil.
    std::string name = has_schedutil && !unknown ? "eas" : "cfs";
    if (named && !names_a_plugin(*named)) name = cpu_policy_names()[named->one_of(cpu_policy_names(), "CPU scheduler")];
    if (name == "eas" && unknown && has_unequal_cpus(platform)) {
        named->fail(fmt::format("eas needs an energy model, and {} states no power.capacitance; add it, or use cfs",
                                quote(platform.devices[*unknown].name)));
    }
    const std::vector<DeviceId> clusters = cpu_clusters(platform);
    const auto has_own_schedutil = [&](DeviceId id) {
        return yaml::text_at(fields.self().node(), "governor." + platform.devices[id].name) == "schedutil";
    };
    if (!named && !has_schedutil && !scenario.workload.programs.empty() && has_unequal_cpus(platform) &&
        std::any_of(clusters.begin(), clusters.end(), has_own_schedutil)) {
        scenario.platform.warnings.push_back(fmt::format(
            "{} has no schedutil, so the scheduler is cfs; for eas give it that governor, or name a 'cpu_scheduler'",
            quote(platform.devices[*std::find_if_not(clusters.begin(), clusters.end(), has_own_schedutil)].name)));
    }
    use_cpu_scheduler(name, kernel, scenario);
    std::optional<CpuScheduling>& scheduling = scenario.conditions.scheduling;
    if (const auto value = fields.optional("offline")) {
        if (std::vector<OfflineCores> offline = read_offline(*value, platform); !offline.empty()) {
            if (!scheduling) scheduling = scheduling_by(name, kernel);
            scheduling->offline = std::move(offline);
            fit_kernels_to_online_cores(fields, scenario);
        }
    }
    if (!named || !names_a_plugin(*named)) return;
    const yaml::Node* tunables = yaml::find_path(fields.self().node(), "tunables.cpu_scheduler");
    load_scheduler(*named, tunables != nullptr ? *tunables : yaml::Node::map(), scenario);
}

bool stays_online(const Scenario& scenario, const CoreSet& cores) {
    if (!scenario.conditions.scheduling) return true;
    const std::vector<OfflineCores>& offline = scenario.conditions.scheduling->offline;
    return std::none_of(offline.begin(), offline.end(), [&](const OfflineCores& each) {
        return std::all_of(cores.begin(), cores.end(),
                           [&](CoreId core) { return is_offline(offline, core, each.from, each.from); });
    });
}

}  // namespace soctwin
