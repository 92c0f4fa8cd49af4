#include "api/exploration/search_problem.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "api/exploration/frame_limits.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/description/cpu_cores.hpp"
#include "sim/engine/simulate.hpp"
#include "sim/optimize/work_groups.hpp"
#include "sim/runtime/thread_plans.hpp"
#include "sim/scenario/cpu_scheduling.hpp"
#include "sim/scenario/idle_settings.hpp"
#include "sim/scenario/mapping.hpp"

namespace soctwin::api {
namespace {

/// Devices' names, each with a value as text.
using DeviceValues = std::vector<std::pair<std::string, std::string>>;

std::string joined(const DeviceValues& values, std::string_view equals, std::string_view comma) {
    std::vector<std::string> pairs;
    for (const auto& [device, text] : values) pairs.push_back(fmt::format("{}{}{}", device, equals, text));
    return join(pairs, comma);
}

DeviceValues named_shares(const Platform& platform, const Shares& shares) {
    DeviceValues named;
    for (const DeviceId i : shares.ids()) {
        if (shares[i] > 0) named.emplace_back(platform.devices[i].name, fmt::format("{:g}", shares[i]));
    }
    return named;
}

/// Adds an override below `key` for each device. Printed commands and messages show them as `flag`.
void add_per_device(Overrides& overrides, const std::string& key, const std::string& flag, const DeviceValues& values) {
    std::vector<Override> added;
    for (const auto& [device, text] : values) {
        added.push_back(
            text_override(fmt::format("{}.{}", key, device), text, fmt::format("{} {}={}", flag, device, text)));
    }
    for (Override& change : written_as({flag, joined(values, "=", ",")}, added)) overrides.add(std::move(change));
}

void add_split(Overrides& overrides, const DeviceValues& shares) {
    const std::string text = joined(shares, "=", ",");
    yaml::Node split = yaml::Node::map();
    split.place = Place::typed(printable("--split " + text));
    for (const auto& [device, share] : shares) {
        split.put(device, yaml::typed_scalar(share, fmt::format("--split {}={}", device, share)));
    }
    overrides.add(written_as({"--split", text}, {{"split", split}}).front());
}

void add_assignment(Overrides& overrides, const std::string& assignment) {
    overrides.add(written_as({"--set", assignment}, {parse_override(assignment)}).front());
}

/// Adds an override for each work-group shape that gains, so that every printed command carries it.
ScenarioSource with_work_groups(const ScenarioSource& source) {
    Overrides overrides = source.overrides();
    for (const Override& change : overrides) {
        if (is_at_or_below(change.key, "workload.launches") && change.key.find(".local") != std::string::npos)
            throw InputError{change.origin(), "this conflicts with --work-groups, which chooses 'local'; keep one"};
    }
    const yaml::Node document = load_scenario_document(source.name_or_path(), overrides);
    const soctwin::Scenario scenario = read_scenario(yaml::Value{document});
    if (scenario.workload.has_layers())
        throw InputError{"--work-groups is for kernels, and a network's layers have none; drop it"};
    const yaml::Node& workload = *document.find("workload");
    for (const GroupShape& shape : choose_work_groups(scenario, yaml::Value{workload})) {
        std::vector<std::string> sizes(scenario.workload.launches[shape.launch].range.dimensions);
        for (std::size_t d = 0; d < sizes.size(); ++d) sizes[d] = std::to_string(shape.local.at(d));
        const bool is_listed = workload.find("launches")->kind == yaml::Node::Kind::list;
        add_assignment(overrides, fmt::format("workload.launches{}.local=[{}]",
                                              is_listed ? "." + std::to_string(shape.launch) : "", join(sizes, ",")));
    }
    return ScenarioSource{source.name_or_path(), std::move(overrides)};
}

/// A network's throughput is that of a pipeline, with a frame for each device.
ScenarioSource with_frames(const ScenarioSource& source) {
    constexpr int frames_to_fill_it = 100;
    Overrides overrides = source.overrides();
    const yaml::Node document = load_scenario_document(source.name_or_path(), overrides);
    const yaml::Node& workload = *document.find("workload");
    if (workload.find("network") == nullptr) return source;
    if (workload.find("in_flight") == nullptr) {
        const std::size_t devices = read_scenario(yaml::Value{document}).devices.size();
        add_assignment(overrides, fmt::format("workload.in_flight={}", devices + 1));
    }
    if (workload.find("iterations") == nullptr && document.find("duration") == nullptr)
        add_assignment(overrides, fmt::format("workload.iterations={}", frames_to_fill_it));
    return ScenarioSource{source.name_or_path(), std::move(overrides)};
}

ScenarioSource source_for(const OptimizeRequest& request) {
    if (request.chooses_work_groups) return with_work_groups(request.scenario);
    return request.goal.objective == Objective::throughput ? with_frames(request.scenario) : request.scenario;
}

/// Names each layer whose shares differ from those of the one before.
void add_mapping(Overrides& overrides, const Setting& setting, const soctwin::Scenario& scenario) {
    DeviceValues stretches;
    yaml::Node mapping = yaml::Node::map();
    const Workload* network = nullptr;
    for (const Launch& launch : scenario.workload.launches) {
        const auto own = setting.kernel_shares.find(launch.kernel);
        if (own == setting.kernel_shares.end() || mapping.find(launch.kernel) != nullptr) continue;
        const std::string text = placement_text(own->second, scenario.platform);
        const bool is_same_network = std::exchange(network, launch.origin.get()) == launch.origin.get();
        if (is_same_network && !stretches.empty() && stretches.back().second == text) continue;
        stretches.emplace_back(launch.kernel, text);
        mapping.put(launch.kernel, yaml::typed_scalar(text, "--mapping " + launch.kernel + "=" + text));
    }
    mapping.place = Place::typed("--mapping");
    overrides.add(written_as({"--mapping", joined(stretches, "=", ",")}, {{"mapping", mapping}}).front());
}

bool chooses_devices_alone(const Overrides& overrides) {
    return (overrides.find("devices") != nullptr || overrides.find("platform.runtime.devices") != nullptr) &&
           overrides.find("split") == nullptr;
}

/// A task graph's balanced split is one of the settings that a search tries, in place of the file's own split.
bool needs_balanced_split(const soctwin::Scenario& scenario, const Overrides& overrides) {
    return overrides.find("split") == nullptr && overrides.find("mapping") == nullptr &&
           (scenario.split.method != SplitMethod::balanced ||
            (scenario.workload.has_layers() && !scenario.kernel_shares.empty())) &&
           follows_split(scenario.workload) && !is_like_a_plain_workload(scenario);
}

/// Those that a given split or mapping puts to work, with the ones that layers fall back on.
DeviceSet working_devices(const soctwin::Scenario& scenario) {
    const CommandGraph graph = lower(scenario);
    std::set<DeviceId> devices;
    for (std::size_t application = 0; application < graph.tasks().applications.size(); ++application) {
        for (std::size_t task = 0; task < graph.tasks().applications[application].tasks.size(); ++task) {
            for (const Placement* option : graph.plan(application, task).options)
                devices.insert(option->devices.begin(), option->devices.end());
        }
    }
    return {devices.begin(), devices.end()};
}

DeviceSet clusters_of_programs(const soctwin::Scenario& scenario) {
    const PerCore<LogicalCpu> cpus = logical_cpus(scenario.platform);
    const ThreadPlans plans{scenario};
    std::set<DeviceId> clusters;
    for (const ThreadPlan& plan : plans.all()) {
        for (const CoreId core : plan.attributes.cores) clusters.insert(cpus[core].cluster);
    }
    return {clusters.begin(), clusters.end()};
}

/// A search on a figure that no run has would choose whichever setting came first.
void refuse_unknown_figures(const Goal& goal, const soctwin::Scenario& scenario) {
    check_frame_limits(goal.frames, scenario.workload);
    if (goal.objective == Objective::latency && !scenario.workload.graph && !scenario.workload.has_layers())
        throw InputError{"--objective latency: the workload has no 'applications', and so no frames; choose time"};
    if (goal.objective == Objective::sustained && !scenario.duration)
        throw InputError{
            "--objective sustained: it is the rate at the end of a long run; add one, like --duration 30min"};
    for (const auto& limit : goal.sensor_peaks) {
        const yaml::Node name = yaml::typed_scalar(limit.first, "--max-temperature " + limit.first);
        if (!scenario.platform.thermal.sensors.empty())
            yaml::Value{name}.one_of(names_of(scenario.platform.thermal.sensors), "sensor");
    }
    const bool minimises_energy =
        goal.objective == Objective::energy || goal.objective == Objective::edp || goal.objective == Objective::ed2p;
    if (const auto device = scenario.platform.processor_without_power(); device && (minimises_energy || goal.power)) {
        const std::string& name = scenario.platform.devices[*device].name;
        throw InputError{
            fmt::format("{0}: the energy is unknown, because {1} states no power; give it "
                        "'devices.{2}.power' in the platform, or optimise for time alone",
                        minimises_energy ? fmt::format("--objective {}", name_of(goal.objective)) : "--max-power",
                        quote(name), name)};
    }
}

/// A limit on a temperature that the work cannot raise would be met by every setting.
void refuse_unseen_heat(const Platform& platform, const std::vector<DeviceId>& working) {
    if (platform.thermal.sensors.empty()) {
        throw InputError{
            fmt::format("--max-temperature limits a sensor, and {} has none; add "
                        "'thermal.sensors' to the platform, or drop the limit",
                        quote(platform.name))};
    }
    for (const DeviceId id : working) {
        const Device& device = platform.devices[id];
        if (!device.heats.empty() && device.states_power) continue;
        throw InputError{fmt::format(
            "--max-temperature cannot be checked, because {} heats nothing; give it 'devices.{}.{}' in the platform",
            quote(device.name), device.name, device.heats.empty() ? "heats" : "power")};
    }
}

}  // namespace

SearchProblem::SearchProblem(const OptimizeRequest& request, Listener& listener) : source_{source_for(request)} {
    // Beside a file's shares, a choice of devices would be refused as changing nothing.
    ScenarioSource loading = chooses_devices_alone(source_.overrides()) ? source_.with_balanced_split() : source_;
    loaded_ = loading.load(listener);
    if (needs_balanced_split(loaded_.scenario, source_.overrides())) {
        loading = source_.with_balanced_split();
        Listener already_warned;
        loaded_ = loading.load(already_warned);
    }
    refuse_idle_settings(loaded_.document, loaded_.scenario);
    check_draws(request.draws.count, loaded_.document);
    scenario_ = loaded_.scenario;
    refuse_unknown_figures(request.goal, scenario_);
    choose_devices(request);
    // A task graph's settings may have no shares, so their commands need the split that it was loaded with.
    if (!is_like_a_plain_workload(scenario_)) source_ = loading;
    if (request.goal.peak || !request.goal.sensor_peaks.empty())
        refuse_unseen_heat(scenario_.platform, space_.clocked_devices());
    pin_typed_clocks();
    if (governed_clocks_.empty()) return;
    LoadedScenario steady = with_setting({scenario_.conditions.requested_points});
    refuse_idle_settings(steady.document, steady.scenario);
    scenario_ = std::move(steady.scenario);
}

void SearchProblem::choose_devices(const OptimizeRequest& request) {
    const Overrides& overrides = source_.overrides();
    space_.keeps_split = overrides.find("split") != nullptr || overrides.find("mapping") != nullptr ||
                         !follows_split(scenario_.workload);
    if (const Override* own_shares = overrides.find("kernel_split"); own_shares != nullptr && !space_.keeps_split) {
        throw InputError{own_shares->origin(),
                         "the search would replace kernel_split; keep it by adding --split with the other kernels' "
                         "shares, or drop it"};
    }
    space_.splits_each_kernel = request.splits_each_kernel;
    if (space_.keeps_split && space_.splits_each_kernel) {
        throw InputError{overrides.find("split") != nullptr
                             ? "--per-kernel chooses shares, and --split fixes them; keep one"
                             : "--per-kernel would change nothing: the workload's scheduler or its tasks' own keys "
                               "place every kernel; drop it"};
    }
    const Shares& shares = scenario_.split.shares;
    const std::vector<DeviceId>& listed = scenario_.devices;
    if (shares.empty() || !is_like_a_plain_workload(scenario_)) {
        if (!scenario_.workload.launches.empty()) space_.devices = listed;
        if (space_.keeps_split && scenario_.workload.has_layers()) space_.devices = working_devices(scenario_);
        space_.thread_clusters = clusters_of_programs(scenario_);
        return;
    }
    for (const DeviceId i : shares.ids()) {
        const bool is_listed = std::count(listed.begin(), listed.end(), i) > 0;
        if (shares[i] > 0 || (is_listed && !space_.keeps_split)) space_.devices.push_back(i);
    }
}

void SearchProblem::pin_typed_clocks() {
    for (const Device& device : scenario_.platform.devices) {
        const yaml::Node* frequency = yaml::find_path(loaded_.document, "frequency." + device.name);
        if (frequency != nullptr && frequency->place.is_typed()) space_.pinned_clocks.push_back(device.clock);
        const yaml::Node* governor = yaml::find_path(loaded_.document, "governor." + device.name);
        if (governor == nullptr || governor->text == "performance") continue;
        if (!governor->place.is_typed()) {
            governed_clocks_.insert(device.clock);
        } else if (governor->text == "powersave") {
            space_.pinned_clocks.push_back(device.clock);
            powersave_clocks_.insert(device.clock);
        }
    }
}

bool SearchProblem::leaves_powersave(const Setting& setting, ClockId clock) const {
    return setting.points[clock] > 0 && powersave_clocks_.count(clock) > 0;
}

Overrides SearchProblem::overrides_of(const Setting& setting) const {
    const Platform& platform = scenario_.platform;
    DeviceValues frequencies;
    DeviceValues governors;
    for (const ClockId clock : SearchSpace{space_.clocked_devices()}.clocks(platform)) {
        const Clock& described = platform.clocks[clock];
        const double frequency_mhz = in_megahertz(described.points[setting.points[clock]].frequency);
        frequencies.emplace_back(described.name, fmt::format("{:.10g}MHz", frequency_mhz));
        if (leaves_powersave(setting, clock) || governed_clocks_.count(clock) > 0) {
            governors.emplace_back(described.name, "performance");
        }
    }
    Overrides overrides;
    const bool is_mapping = !setting.kernel_shares.empty() &&
                            mapped_network(scenario_.workload, *task_graph_of(scenario_.workload)) != nullptr;
    if (is_mapping) add_mapping(overrides, setting, scenario_);
    if (!is_mapping && !setting.shares.empty()) add_split(overrides, named_shares(platform, setting.shares));
    add_per_device(overrides, "frequency", "--freq", frequencies);
    add_per_device(overrides, "governor", "--governor", governors);
    // Without schedutil the default would be another scheduler.
    if (!governors.empty() && has_threads(loaded_.scenario.workload) && loaded_.scenario.cpu_scheduler == "eas" &&
        loaded_.document.find("cpu_scheduler") == nullptr)
        add_assignment(overrides, "cpu_scheduler=eas");
    if (is_mapping) return overrides;
    std::vector<std::string> kernels;
    for (const auto& [kernel, shares] : setting.kernel_shares) {
        kernels.push_back(fmt::format("{}: {{{}}}", yaml::emit_line(yaml::Node::scalar(kernel)),
                                      joined(named_shares(platform, shares), ": ", ", ")));
    }
    if (!kernels.empty()) add_assignment(overrides, "kernel_split={" + join(kernels) + "}");
    return overrides;
}

LoadedScenario SearchProblem::with_setting(const Setting& setting) const {
    yaml::Node document = loaded_.document;
    if (!setting.shares.empty()) {
        document.erase("kernel_split");
        if (!tasks_use_devices(scenario_)) document.erase("devices");
    }
    document = resolve_scenario_document(std::move(document), overrides_of(setting));
    return {document, read_scenario(yaml::Value{document})};
}

Rerun SearchProblem::rerun(const Setting& setting) const {
    std::vector<std::string> decided;
    if (!setting.shares.empty()) {
        decided = {"split", "kernel_split"};
        if (!tasks_use_devices(scenario_)) decided.insert(decided.end(), {"devices", "platform.runtime.devices"});
    }
    const std::vector<ClockId> clocks = SearchSpace{space_.clocked_devices()}.clocks(scenario_.platform);
    for (const Device& device : scenario_.platform.devices) {
        if (std::count(clocks.begin(), clocks.end(), device.clock) == 0) continue;
        decided.push_back("frequency." + device.name);
        if (leaves_powersave(setting, device.clock)) decided.push_back("governor." + device.name);
    }
    Rerun repeat{source_.name_or_path(), {}};
    repeat.add(source_.overrides().list(), decided);
    repeat.add(overrides_of(setting).list());
    return repeat;
}

}  // namespace soctwin::api
