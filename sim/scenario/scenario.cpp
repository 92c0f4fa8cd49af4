#include "sim/scenario/scenario.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/lineage.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "platform-models/description/readers.hpp"
#include "sim/scenario/cpu_scheduling.hpp"
#include "sim/scenario/duration.hpp"
#include "sim/scenario/idle_clock.hpp"
#include "sim/scenario/mapping.hpp"
#include "sim/scenario/plugins.hpp"
#include "sim/scenario/policy_reader.hpp"
#include "workloads/description/kernel_split.hpp"

namespace soctwin {
namespace {

using yaml::Fields;
using yaml::Value;

std::string read_setup(const Value& value, const Workload& workload) {
    std::vector<std::string> setups{"none"};
    for (const auto& entry : workload.corrections) setups.push_back(entry.first);
    const std::size_t chosen = value.one_of(setups, "set-up");
    return chosen == 0 ? "" : setups[chosen];
}

/// Where the set-up names no board, only the devices of a fit tell which board it was made on.
bool may_be_fitted_on(const Platform& platform, const Corrections& corrections, const std::string& fit) {
    const std::vector<std::string> devices = platform.processor_names();
    return fit.empty() || std::all_of(corrections.begin(), corrections.end(), [&](const auto& entry) {
               return entry.second.fit != fit || std::count(devices.begin(), devices.end(), entry.first) > 0;
           });
}

/// Whether the correction was measured, or guessed, before the device got its present part.
bool predates_part(const Platform& platform, DeviceId device, const std::string& setup,
                   const DeviceCorrection& correction) {
    if (correction.fit.empty() && !correction.is_assumed) return false;
    return std::any_of(platform.new_parts.begin(), platform.new_parts.end(), [&](const NewPart& part) {
        return part.device == device && std::count(part.earlier_setups.begin(), part.earlier_setups.end(), setup) > 0;
    });
}

struct FoundCorrection {
    const DeviceCorrection* correction = nullptr;
    bool is_of_another_part = false;
};

FoundCorrection look_up_correction(const Scenario& scenario, DeviceId device, const Workload* workload) {
    const auto& corrections = (workload != nullptr ? *workload : scenario.workload).corrections;
    const Device& described = scenario.platform.devices[device];
    for (const std::string& name : setups_of(scenario)) {
        const auto setup = corrections.find(name);
        if (setup == corrections.end()) continue;
        const bool names_no_board = name == unnamed_setup && name != scenario.setup;
        const std::string kind{name_of(described.kind())};
        for (const std::string& key : {described.name, kind}) {
            const auto found = setup->second.find(key);
            if (found == setup->second.end()) continue;
            // A GPU brings its own compiler, but the runtime's code for a CPU is much the same on the next one.
            const bool outlives_part = described.kind() == DeviceKind::cpu && key == kind;
            const bool is_of_another_part = predates_part(scenario.platform, device, name, found->second);
            if (is_of_another_part && !outlives_part) continue;
            if (!names_no_board || may_be_fitted_on(scenario.platform, setup->second, found->second.fit))
                return {&found->second, is_of_another_part};
        }
    }
    return {};
}

/// Those that the scenario's set-up names.
std::vector<DeviceId> devices_with_corrections(const Scenario& scenario) {
    std::vector<DeviceId> named;
    const auto setup = scenario.workload.corrections.find(scenario.setup);
    if (setup == scenario.workload.corrections.end()) return named;
    for (const DeviceId id : scenario.platform.processors) {
        if (setup->second.count(scenario.platform.devices[id].name) > 0) named.push_back(id);
    }
    return named;
}

void keep_only_kernels(const Value& asked, Workload& workload) {
    if (workload.host_program) {
        workload.host_program = std::make_shared<const HostProgram>(workload.host_program->kernels_alone());
        workload.recorded_from.clear();
    } else if (asked.place().is_typed()) {
        asked.fail("the workload has no 'commands' of its own to leave out; drop this");
    }
}

/// Host work has to run somewhere, so without a stated host the CPU with the slowest cores does it.
std::optional<DeviceId> host_for(const Platform& platform, const Workload& workload) {
    const auto has_host_work = [](const Launch& launch) {
        return launch.host_cycles + launch.feed_cycles > 0 || (launch.origin && launch.origin->host_program);
    };
    const bool is_needed = workload.host_program || platform.runtime.enqueue_cycles > 0 ||
                           std::any_of(workload.launches.begin(), workload.launches.end(), has_host_work);
    if (platform.runtime.host || !is_needed) return platform.runtime.host;
    if (const auto cpu = platform.first_of(DeviceKind::cpu)) return cpu;
    throw InputError{
        fmt::format("{} has no CPU to do the host's work; add one, or drop 'host_cycles' and 'commands' from the "
                    "workload and 'runtime.enqueue_cycles' from the platform",
                    quote(platform.name))};
}

}  // namespace

const Shares& Scenario::shares_of(const Launch& launch, const Shares& common) const {
    const auto own = kernel_shares.find(launch.kernel);
    return own != kernel_shares.end() ? own->second : common;
}

Hertz Scenario::requested_frequency(DeviceId device) const {
    return platform.clock_of(device).points[conditions.requested_points[platform.devices[device].clock]].frequency;
}

std::size_t Scenario::cores_at_work(DeviceId device) const {
    const auto stated = working_cores.find(device);
    return stated != working_cores.end() ? stated->second : platform.devices[device].cores;
}

Scenario default_scenario(Platform platform, Workload workload) {
    Scenario scenario;
    platform.runtime.host = host_for(platform, workload);
    if (workload.has_layers()) check_operator_names(platform);
    scenario.devices = useful_devices(platform.runtime.devices, platform, workload);
    if (scenario.devices.empty()) scenario.devices = useful_devices(platform.processors, platform, workload);
    if (scenario.devices.empty())
        throw InputError{fmt::format("no device of {} can run the workload; add a CPU", quote(platform.name))};
    scenario.layout = workload.layout;
    scenario.conditions = default_conditions(platform);
    scenario.setup = platform.runtime.setup;
    scenario.platform = std::move(platform);
    scenario.workload = std::move(workload);
    use_cpu_scheduler("cfs", {}, scenario);
    if (!scenario.workload.is_inferred) return scenario;
    if (std::vector<DeviceId> own = devices_with_corrections(scenario); !own.empty()) scenario.devices = std::move(own);
    return scenario;
}

Scenario read_scenario(const Value& document) {
    const Fields fields = document.fields(scenario_keys());
    // Their keys are named as in their own files.
    Platform described = read_platform(Value{fields.required("platform").node()});
    return read_scenario(document, std::move(described), read_workload(Value{fields.required("workload").node()}));
}

Scenario read_scenario(const Value& document, Platform described, Workload workload) {
    const Fields fields = document.fields(scenario_keys());
    if (const auto alone = fields.optional("kernels_only"); alone && alone->boolean())
        keep_only_kernels(*alone, workload);
    Scenario scenario = default_scenario(std::move(described), std::move(workload));
    const Platform& platform = scenario.platform;
    const std::size_t launches = scenario.workload.launches.size();

    if (const auto split = fields.optional("split")) {
        scenario.split =
            names_a_plugin(*split) ? DeviceSplit{SplitMethod::dynamic} : read_device_split(*split, platform);
        if (const auto why = useless_share(scenario.split.shares, scenario)) split->fail(*why);
    }
    if (const auto devices = fields.optional("devices")) {
        if (devices->is_map())
            devices->fail("this lists the devices in use; a device's own keys are under platform.devices");
        const std::vector<DeviceId> named = read_processors(*devices, platform);
        scenario.devices = useful_devices(named, platform, scenario.workload);
        if (scenario.devices.empty())
            refuse_useless_shares(all_on(named.front(), platform), *devices, scenario, 0, launches);
    }
    for (const auto& [kernel, shares] :
         read_kernel_split(fields, scenario.split.method, split_devices(platform), scenario.workload))
        scenario.kernel_shares[kernel] = shares_from(shares, platform);
    for (std::size_t i = 0; i < launches && !scenario.kernel_shares.empty(); ++i) {
        if (const auto own = scenario.kernel_shares.find(scenario.workload.launches[i].kernel);
            own != scenario.kernel_shares.end())
            refuse_useless_shares(own->second, fields.required("kernel_split"), scenario, i, 1);
    }
    if (const auto mapping = fields.optional("mapping")) read_mapping(*mapping, scenario);
    if (const auto layout = fields.optional("layout")) scenario.layout = read_layout(*layout);
    read_policies(fields, scenario);
    if (const auto throttle = fields.optional("throttle")) scenario.conditions.throttle = throttle->boolean();
    read_environment(fields, scenario.conditions.environment);
    read_idle_clocks(fields, scenario);
    if (const auto setup = fields.optional("setup")) {
        scenario.setup = read_setup(*setup, scenario.workload);
        // Naming a set-up borrows its corrections, whatever parts they were fitted on.
        for (NewPart& part : scenario.platform.new_parts) part.earlier_setups.clear();
    }
    if (const auto trace = fields.optional("trace")) {
        trace->fields({"period"}).read("period", scenario.trace_period, {1e-6, longest_time_limit.value()});
    }
    fields.read("time_limit", scenario.time_limit, {1e-6, longest_time_limit.value()});
    read_duration(fields, scenario);
    return scenario;
}

const Workload& Scenario::workload_of(std::size_t launch) const {
    const auto& origin = workload.launches[launch].origin;
    return origin ? *origin : workload;
}

std::vector<std::string> setups_of(const Scenario& scenario) {
    const RuntimeSetup& runtime = scenario.platform.runtime;
    std::vector<std::string> setups{scenario.setup};
    if (scenario.setup == runtime.setup)
        setups.insert(setups.end(), runtime.inherited_setups.begin(), runtime.inherited_setups.end());
    return setups;
}

const DeviceCorrection* find_correction(const Scenario& scenario, DeviceId device, const Workload* workload) {
    return look_up_correction(scenario, device, workload).correction;
}

bool was_timed_on(const Scenario& scenario, DeviceId device, const Workload* workload) {
    const FoundCorrection found = look_up_correction(scenario, device, workload);
    return found.correction != nullptr && !found.correction->is_assumed && !found.is_of_another_part;
}

bool has_corrections(const Scenario& scenario) {
    for (const Launch& launch : scenario.workload.launches) {
        for (const DeviceId device : scenario.platform.processors) {
            if (find_correction(scenario, device, launch.origin.get()) != nullptr) return true;
        }
    }
    return false;
}

Correction factors_for(const Scenario& scenario, DeviceId device, const Launch& launch) {
    const DeviceCorrection* found = find_correction(scenario, device, launch.origin.get());
    return found != nullptr ? found->of(launch.kernel) : Correction{};
}

}  // namespace soctwin
