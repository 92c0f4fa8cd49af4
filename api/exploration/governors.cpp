#include "api/exploration/governors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "common/yaml/reader.hpp"
#include "platform-models/description/readers.hpp"
#include "platform-models/governors/frequency_policy.hpp"
#include "platform-models/scheduling/cpu_policy.hpp"
#include "sim/engine/simulate.hpp"
#include "sim/scenario/common_start.hpp"
#include "sim/scenario/cpu_scheduling.hpp"
#include "sim/scenario/idle_settings.hpp"

namespace soctwin::api {
namespace {

using yaml::Node;

/// Those named, or every CPU, or without one every GPU.
std::vector<DeviceId> governed_devices(const std::vector<std::string>& names, const Platform& platform) {
    std::vector<DeviceId> devices;
    for (const std::string& name : names) {
        const Node written = yaml::typed_scalar(name, "--on " + name);
        devices.push_back(read_id(yaml::Value{written}, platform.devices, "device"));
    }
    if (!names.empty()) return devices;
    const DeviceKind kind = platform.first_of(DeviceKind::cpu) ? DeviceKind::cpu : DeviceKind::gpu;
    for (const DeviceId device : platform.processors) {
        if (platform.devices[device].kind() == kind) devices.push_back(device);
    }
    return devices;
}

/// The governors that all of the devices can have.
std::vector<std::string> common_governors(const Platform& platform, const std::vector<DeviceId>& devices) {
    std::vector<std::string> common;
    for (const std::string& name : frequency_governor_names()) {
        const auto can_have = [&](DeviceId device) {
            const std::vector<std::string> own = frequency_governor_names(platform.devices[device].kind());
            return std::count(own.begin(), own.end(), name) > 0;
        };
        // Here userspace would only repeat performance.
        if (name != "userspace" && std::all_of(devices.begin(), devices.end(), can_have)) common.push_back(name);
    }
    return common;
}

/// Those to try with each governor. An empty name leaves the scenario's.
std::vector<std::string> schedulers_to_try(const std::vector<std::string>& named, const LoadedScenario& base) {
    const Node* own = base.document.find("cpu_scheduler");
    const bool is_typed = own != nullptr && own->place.is_typed();
    if (!named.empty() && is_typed)
        throw InputError{own->place, "each scheduler that is tried would replace this; name it with --schedulers"};
    if (!named.empty()) return named;
    const Platform& platform = base.scenario.platform;
    const bool has_a_choice =
        !base.scenario.workload.programs.empty() && has_unequal_cpus(platform) && !cluster_without_power(platform);
    return has_a_choice && !is_typed ? cpu_policy_names() : std::vector<std::string>{""};
}

/// An empty governor or scheduler leaves the scenario's.
GovernorRun prepare_run(const LoadedScenario& base, const std::vector<DeviceId>& devices, const std::string& governor,
                        const std::string& scheduler) {
    const Platform& platform = base.scenario.platform;
    Node document = base.document;
    if (!scheduler.empty()) document.put("cpu_scheduler", yaml::typed_scalar(scheduler, "--schedulers " + scheduler));
    for (const Device& device : platform.devices) {
        const auto shares_clock = [&](DeviceId other) { return platform.devices[other].clock == device.clock; };
        if (governor.empty() || std::none_of(devices.begin(), devices.end(), shares_clock)) continue;
        const std::string key = "governor." + device.name;
        if (const Node* own = yaml::find_path(document, key); own != nullptr && own->place.is_typed()) {
            throw InputError{own->place, fmt::format("each governor that is tried would replace this; name it "
                                                     "with --try, or leave {} out of --on",
                                                     device.name)};
        }
        yaml::set_path(document, key, yaml::typed_scalar(governor, "--try " + governor));
    }
    const std::vector<Override> start = common_start(base.document, document);
    for (const Override& change : start) yaml::set_path(document, change.key, change.value);
    return {governor, scheduler, {document, read_scenario(yaml::Value{document})}, start};
}

}  // namespace

const GovernorRun* GovernorsResponse::best(Objective objective) const {
    std::vector<Score> scores(runs.size());
    std::transform(runs.begin(), runs.end(), scores.begin(),
                   [](const GovernorRun& run) { return score_of(run.result); });
    std::vector<std::size_t> all(runs.size());
    std::iota(all.begin(), all.end(), 0);
    const auto found = cheapest(scores, most_punctual(scores, all), objective);
    return found ? &runs[*found] : nullptr;
}

GovernorsResponse compare_governors(const GovernorsRequest& request, Listener& listener) {
    const LoadedScenario& base = request.scenario.load(listener);
    const Platform& platform = base.scenario.platform;
    GovernorsResponse response{governed_devices(request.devices, platform), {}};
    std::vector<std::string> governors;
    std::vector<std::string> schedulers = request.schedulers;
    const std::vector<std::string> known = cpu_policy_names();
    for (const std::string& name : request.governors) {
        if (name.empty()) throw InputError{"--try: one of the names is empty; remove the extra comma"};
        (std::count(known.begin(), known.end(), name) > 0 ? schedulers : governors).push_back(name);
    }
    if (governors.empty())
        governors = schedulers.empty() || !request.devices.empty() ? common_governors(platform, response.devices)
                                                                   : std::vector<std::string>{""};
    AlwaysIdle idle;
    for (const std::string& governor : governors) {
        for (const std::string& scheduler : schedulers_to_try(schedulers, base)) {
            const GovernorRun& run =
                response.runs.emplace_back(prepare_run(base, response.devices, governor, scheduler));
            idle.observe(find_idle_settings(run.loaded.document, run.loaded.scenario));
        }
    }
    idle.refuse();
    for (GovernorRun& run : response.runs) {
        TraceSink* sink = request.next_trace_sink ? request.next_trace_sink(response.runs.size()) : nullptr;
        run.result = soctwin::simulate(run.loaded.scenario, sink);
    }
    return response;
}

}  // namespace soctwin::api
