#include "sim/scenario/idle_settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/files/bundle.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/description/cpu_cores.hpp"
#include "platform-models/description/readers.hpp"
#include "sim/scenario/cpu_scheduling.hpp"
#include "sim/scenario/plugins.hpp"
#include "workloads/description/task_graph.hpp"

namespace soctwin {
namespace {

using yaml::Node;

bool is_in_users_file(const Place& place) {
    return place.is_in_file() && !starts_with(place.name, (bundle_root() / scenario_folder.folder).string());
}

bool is_within(const Node& tree, const Place& place) {
    const auto holds_it = [&](const Node& child) { return is_within(child, place); };
    return tree.place == place || std::any_of(tree.children.begin(), tree.children.end(), holds_it);
}

bool names_a_kind(const Node& on, const Platform& platform) {
    if (on.kind == Node::Kind::scalar) return !find_id(platform.devices, on.text);
    return std::any_of(on.children.begin(), on.children.end(),
                       [&](const Node& one) { return names_a_kind(one, platform); });
}

void refuse_first(const std::vector<IdleSetting>& idle) {
    if (idle.empty()) return;
    throw InputError{idle[0].place, fmt::format("{} would change nothing: {}", printable(idle[0].key), idle[0].reason)};
}

class IdleSearch {
public:
    IdleSearch(const Node& document, const Scenario& scenario, const std::vector<Override>& varied)
        : document_{document}, scenario_{scenario}, platform_{scenario.platform}, varied_{varied} {}

    std::vector<IdleSetting> of_scenario() {
        if (scenario_.workload.graph) {
            check_task_graph();
        } else if (!scenario_.workload.launches.empty()) {
            check_split();
        }
        check_layers();
        check_threads();
        check_corrections();
        check_tunables();
        check_clocks();
        typed("workload.calibration", "it only records what the workload was fitted to; drop it");
        if (!scenario_.workload.graph && !scenario_.workload.waits_at_each_launch && scenario_.waits_after(0))
            typed("workload.waits", "this runtime waits at each launch; add --set platform.runtime.waits=as-stated");
        if (!scenario_.threads) typed("platform.runtime.threads", "the scenario has no 'threads'; add that key");
        if (scenario_.threads && scenario_.threads->method != ThreadMapping::Method::dynamic) {
            typed("threads.chunk", fmt::format("only the method 'dynamic' claims chunks, and threads.method is '{}'",
                                               name_of(scenario_.threads->method)));
        }
        return of_platform();
    }

    std::vector<IdleSetting> of_platform() {
        for (const Device& device : platform_.devices) check_device(device);
        check_heat();
        for (const ThermalZone& zone : platform_.thermal.zones) check_zone(zone);
        return std::move(idle_);
    }

private:
    bool is_asked_for(const Place& place) const {
        const auto is_there = [&](const Override& change) { return is_within(change.value, place); };
        return place.is_typed() || std::any_of(varied_.begin(), varied_.end(), is_there);
    }

    /// The first value at or below `node` that was typed or is varied; null if there is none.
    const Node* first_typed(const Node& node) const {
        if (node.kind == Node::Kind::scalar) return is_asked_for(node.place) ? &node : nullptr;
        for (const Node& child : node.children) {
            if (const Node* typed = first_typed(child)) return typed;
        }
        return nullptr;
    }

    const Node* at(const std::string& key) const {
        const Node* node = yaml::find_path(document_, key);
        return node != nullptr && node->kind != Node::Kind::null ? node : nullptr;
    }

    const std::vector<Node>& children_at(const std::string& key) const {
        static const std::vector<Node> none;
        return at(key) != nullptr ? at(key)->children : none;
    }

    /// Notes `key` as idle if any of it was typed.
    void typed(const std::string& key, const std::string& reason) {
        const Node* value = at(key) != nullptr ? first_typed(*at(key)) : nullptr;
        if (value != nullptr) idle_.push_back({key, value->place, reason});
    }

    /// The same, or if it stands in the user's own scenario, for that scenario's own workload.
    void typed_or_written(const std::string& key, const std::string& reason) {
        const Node* value = at(key);
        const Node* scheduler = at("workload.scheduler");
        const bool is_own_workload =
            !is_asked_for(at("workload")->key_place) && (scheduler == nullptr || !is_asked_for(scheduler->place));
        if (value != nullptr && is_in_users_file(value->place) && is_own_workload) {
            idle_.push_back({key, value->place, reason});
        } else {
            typed(key, reason);
        }
    }

    void check_layers() {
        const std::vector<Launch>& launches = scenario_.workload.launches;
        if (!scenario_.workload.has_layers()) {
            for (const Device& device : platform_.devices)
                typed("platform.devices." + device.name + ".layers", "the workload has no network; drop it");
            return;
        }
        if (!follows_split(scenario_.workload))
            typed_or_written("mapping", "a scheduler or a task's own keys place the network; change those");
        const auto is_kernel = [&](const Launch& launch) { return launch.layer() == nullptr && launch.origin; };
        if (std::any_of(launches.begin(), launches.end(), is_kernel)) return;
        for (const char* key : {"threads", "layout", "platform.runtime.enqueue_cycles"})
            typed(key, "it is for kernels, and the workload has only a network's layers; drop it");
        for (const Device& device : platform_.devices)
            typed("platform.devices." + device.name + ".launch_latency",
                  "it is for kernels; a layer has 'layers.latency'");
        const auto is_mapped = [&](const Launch& launch) {
            return launch.layer() == nullptr || scenario_.kernel_shares.count(launch.kernel) > 0;
        };
        if (at("mapping") == nullptr || !std::all_of(launches.begin(), launches.end(), is_mapped)) return;
        if (scenario_.split.method != SplitMethod::balanced)
            typed("split", "the mapping places every layer; drop one of the two");
        if (!tasks_use_devices(scenario_)) typed("devices", "the mapping places every layer; drop one of the two");
    }

    void check_split() {
        if (scenario_.split.method != SplitMethod::shares) return;
        for (const char* key : {"devices", "platform.runtime.devices"}) {
            typed(key, "the shares of 'split' already choose the devices; add --split balanced, dynamic or guided");
        }
        const auto has_own_shares = [&](const Launch& launch) { return scenario_.kernel_shares.count(launch.kernel); };
        const std::vector<Launch>& launches = scenario_.workload.launches;
        // A kernel's own shares need shares in `split`, so whoever types the first has to type both.
        if (std::all_of(launches.begin(), launches.end(), has_own_shares) && at("mapping") == nullptr &&
            !first_typed(*at("kernel_split"))) {
            typed("split", fmt::format("every kernel has its own shares in kernel_split ({}); change those, or replace "
                                       "them all with --split",
                                       at("kernel_split")->place.text()));
        }
    }

    void check_task_graph() {
        const TaskGraph& graph = *scenario_.workload.graph;
        const bool is_split = follows_split(scenario_.workload);
        const bool uses_devices =
            tasks_use_devices(scenario_) || (is_split && scenario_.split.method != SplitMethod::shares);
        // 'balanced' is the default, and asks only for a good placement.
        if (!is_split && scenario_.split.method != SplitMethod::balanced) {
            const std::string reason =
                graph.scheduler ? "the workload's 'scheduler' and its tasks' 'on' place every task; choose among "
                                  "devices with --devices, or add --set workload.scheduler=~"
                                : "every task of the workload has its own 'on' or 'split'; change those";
            for (const char* key : {"split", "kernel_split"}) typed_or_written(key, reason);
        }
        if (!uses_devices) {
            typed("devices", is_split ? "the shares of 'split' already choose the devices; add --split balanced"
                                      : "every task of the workload has its own 'on' or 'split'; change those");
        }
        for (const Launch& launch : scenario_.workload.launches) {
            if (!launch.origin || launch.origin->layout == scenario_.layout || scenario_.layout == Layout::interleaved)
                continue;
            typed("layout", fmt::format("the workload of the task with {} has 'layout: interleaved'; change it there",
                                        quote(launch.kernel)));
            break;
        }
    }

    void check_scheduler_inputs() {
        const Platform& platform = scenario_.platform;
        const std::vector<DeviceId> clusters = cpu_clusters(platform);
        const auto cpu_of = [&](DeviceId id) -> const Cpu& { return std::get<Cpu>(platform.devices[id].model); };
        if (std::all_of(clusters.begin(), clusters.end(),
                        [&](DeviceId id) { return cpu_of(id).memory.shared.empty(); })) {
            for (const ThreadProgram& program : scenario_.workload.programs)
                typed("workload.programs." + program.name + ".footprint",
                      "no CPU is behind one of the platform's 'caches'; drop it");
        }
        if (std::all_of(clusters.begin(), clusters.end(), [&](DeviceId id) { return cpu_of(id).capacity_dmips_mhz; }))
            return;
        for (const DeviceId id : clusters)
            typed("platform.devices." + platform.devices[id].name + ".capacity_dmips_mhz",
                  "it counts only if every cluster has one; give the others theirs");
    }

    void check_threads() {
        const Workload& workload = scenario_.workload;
        if (!has_threads(workload)) {
            for (const char* key : {"cpu_scheduler", "platform.runtime.migration"})
                typed(key, "the workload has no 'programs' and no serial tasks, and so no threads; drop it");
        }
        if (!is_plugin(yaml::text_at(document_, "cpu_scheduler")))
            typed("tunables.cpu_scheduler", "'cpu_scheduler' names no plug-in; name one, or drop this");
        if (workload.launches.empty()) {
            const std::string reason =
                "it is for kernels, and the workload has only threads; place those with a program's 'cpus'";
            for (const char* key : {"devices", "layout", "threads"}) typed(key, reason);
            if (scenario_.split.method != SplitMethod::balanced) typed_or_written("split", reason);
        }
        check_scheduler_inputs();
        if (!scenario_.duration)
            return typed("sustained_of", "only a run with a duration has a sustained rate; add --duration");
        const std::string reason = "the duration decides how often the work repeats; drop one of the two";
        typed("workload.iterations", reason);
        for (const Node& application : children_at("workload.applications"))
            typed("workload.applications." + application.key + ".frames", reason);
        const auto has_after = [](const ThreadProgram& program) { return !program.after.empty(); };
        if (std::any_of(workload.programs.begin(), workload.programs.end(), has_after)) return;
        for (const ThreadProgram& program : workload.programs)
            typed("workload.programs." + program.name + ".repeat", reason);
    }

    void check_corrections() {
        const std::vector<std::string> setups = setups_of(scenario_);
        std::vector<std::string> devices = platform_.processor_names();
        devices.insert(devices.end(), {"cpu", "gpu", "npu"});
        for (const DeviceId id : platform_.processors) {
            const DeviceCorrection* correction = find_correction(scenario_, id);
            if (correction == nullptr || !correction->is_of_format_1) continue;
            for (const char* cost : {"call_cycles", "core.threads_to_fill", "memory.tlb", "memory.l2_miss_cycles",
                                     "memory.store_cost", "memory.overlap"}) {
                typed(fmt::format("platform.devices.{}.{}", platform_.devices[id].name, cost),
                      "release 0.1.0 fitted the workload's factors, and they stand in for this cost; calibrate the "
                      "workload again, or add --set setup=none");
            }
        }
        for (const Node& setup : children_at("workload.corrections")) {
            const std::string key = "workload.corrections." + setup.key;
            if (std::count(setups.begin(), setups.end(), setup.key) == 0) {
                typed(key, fmt::format("this run does not use the set-up {0}; add --set setup={1}", quote(setup.key),
                                       setup.key));
            }
            for (const Node& device : setup.children) {
                if (std::count(devices.begin(), devices.end(), device.key) > 0) continue;
                typed(key + "." + device.key, "it matches no device or kind; " + suggest(device.key, devices));
            }
        }
    }

    std::string governor_of(ClockId clock) const {
        for (const Device& device : platform_.devices) {
            if (device.clock == clock && at("governor." + device.name)) return at("governor." + device.name)->text;
        }
        return "performance";
    }

    static bool is_plugin(const std::string& name) { return names_a_plugin(yaml::Value{Node::scalar(name)}); }

    void check_tunables() {
        if (!is_plugin(yaml::text_at(document_, "split")))
            typed("tunables.split", "'split' names no plug-in; name one, or drop this");
        for (const Device& device : platform_.devices) {
            const std::string& owner = platform_.clocks[device.clock].name;
            const std::string own_key = "platform.devices." + device.name + ".tunables";
            if (owner != device.name) {
                typed(own_key, fmt::format("{} shares the clock of {}; set its tunables", device.name, owner));
                continue;
            }
            const std::string governor = governor_of(device.clock);
            for (const std::string& key : {own_key, "tunables." + owner}) {
                if (scenario_.conditions.scheduling)
                    typed(key + ".schedutil.hz", "the CPU scheduler runs, and its tick is platform.linux.hz; set that");
                for (const Node& tunables : children_at(key)) {
                    if (tunables.key == (is_plugin(governor) ? "plugin" : governor)) continue;
                    typed(key + "." + tunables.key,
                          fmt::format(
                              "the governor of {0} is {1}; add --governor {0}={2}, or for 'governors' add it to --try",
                              owner, quote(governor), tunables.key == "plugin" ? "FILE.so" : tunables.key));
                }
            }
        }
    }

    void check_clocks() {
        for (const Device& device : platform_.devices) {
            if (governor_of(device.clock) != "powersave") continue;
            const std::string key = "frequency." + device.name;
            if (at(key) == nullptr || read_operating_point(yaml::Value{*at(key)}, platform_.clocks[device.clock]) == 0)
                continue;
            typed(key, fmt::format("the governor 'powersave' holds {} at its lowest clock; drop one of the two",
                                   device.name));
        }
        const PerClock<GovernorFactory>& governors = scenario_.conditions.governors;
        if (!has_threads(scenario_.workload) &&
            std::none_of(governors.begin(), governors.end(), [](const auto& each) { return each != nullptr; }))
            typed("platform.linux", "no governor follows the load; add one, like --governor big=ondemand");
    }

    void check_device(const Device& device) {
        const Device& memory =
            device.is_processor() ? platform_.devices[platform_.memories[device.processor().attached_to]] : device;
        const std::string key = "platform.devices." + device.name + ".";
        const std::string arbitration_key = "platform.devices." + memory.name + ".arbitration";
        const std::string arbitration = yaml::text_at(document_, arbitration_key, "priority");
        const auto needs_arbitration = [&](const char* own, const char* rule) {
            if (arbitration == rule) return;
            typed(key + own,
                  fmt::format("the memory's arbitration is '{}'; add --set {}={}", arbitration, arbitration_key, rule));
        };
        needs_arbitration("bus_weight", "weighted");
        needs_arbitration("bus_priority", "priority");
        needs_arbitration("lower_priority_delay", "priority");
        if (!device.is_processor() && device.dram().queueing == 0)
            typed(key + "banks", fmt::format("nothing queues while {}queueing is 0; raise that", key));
        if (device.is_processor()) {
            typed(key + "power.transfer_energy", "only the memory spends energy for each byte; set it there");
        }
        const std::vector<Node>& points = children_at(key + "operating_points");
        for (std::size_t i = 0; i < points.size() && device.power.fixed_voltage; ++i) {
            if (yaml::Value{points[i].children.at(1)}.quantity<Volts>(yaml::positive) == *device.power.fixed_voltage)
                continue;
            typed(fmt::format("{}operating_points.{}.1", key, i),
                  fmt::format("power.fixed_voltage replaces the voltages; add --set {}power.fixed_voltage=~", key));
        }
    }

    void check_heat() {
        const Thermal& thermal = platform_.thermal;
        if (thermal.network.nodes.empty() && scenario_.conditions.environment.start.kind == StartState::Kind::uniform) {
            for (const char* key : {"start", "platform.environment.start"}) {
                typed(key, "the platform has no thermal nodes, so it stays at 'ambient'; set that");
            }
        }
        if (at("platform.thermal.floorplan.file")) {
            typed("platform.thermal.floorplan.other_area", "floorplan.file gives every block; edit that file");
        }
        for (const Node& common : children_at("platform.thermal.sensing")) {
            const auto has_own = [&](const Sensor& sensor) {
                return at(fmt::format("platform.thermal.sensors.{}.{}", sensor.name, common.key)) != nullptr;
            };
            if (!std::all_of(thermal.sensors.begin(), thermal.sensors.end(), has_own)) continue;
            typed("platform.thermal.sensing." + common.key,
                  fmt::format("no sensor lacks a {0} of its own; set platform.thermal.sensors.NAME.{0}", common.key));
        }
    }

    void check_zone(const ThermalZone& zone) {
        const std::string key = "platform.thermal.zones." + zone.name + ".";
        // A zone or trip that is typed whole takes effect as a whole.
        if (first_typed(*at(key + "sensors"))) return;
        if (zone.policy != "power_allocator") {
            for (const char* own :
                 {"sustainable_power", "k_po", "k_pu", "k_i", "k_d", "integral_cutoff", "contribution"})
                typed(key + own,
                      fmt::format("the zone's policy is '{}'; add --set {}policy=power_allocator", zone.policy, key));
        }
        for (const Trip& trip : zone.trips) {
            const std::string trip_key = key + "trips." + trip.name;
            const auto is_fan = [](const CoolingAction& action) { return !action.clock; };
            if (!scenario_.conditions.throttle && std::none_of(trip.actions.begin(), trip.actions.end(), is_fan)) {
                typed(trip_key, fmt::format("throttling is off ({}); turn it on", at("throttle")->place.text()));
            } else if (zone.policy == "step_wise" && !first_typed(*at(trip_key + ".temperature"))) {
                typed(trip_key + ".hysteresis",
                      fmt::format("Linux 6.1's step_wise has no hysteresis; add --set {}policy=step_wise_6_12", key));
            }
        }
    }

    const Node& document_;
    const Scenario& scenario_;
    const Platform& platform_;
    const std::vector<Override>& varied_;
    std::vector<IdleSetting> idle_;
};

}  // namespace

std::vector<IdleSetting> find_idle_settings(const Node& document, const Scenario& scenario,
                                            const std::vector<Override>& varied) {
    return IdleSearch{document, scenario, varied}.of_scenario();
}

void refuse_idle_settings(const Node& document, const Scenario& scenario) {
    refuse_first(find_idle_settings(document, scenario));
}

void refuse_idle_platform_settings(const Node& platform) {
    Node document = Node::map();
    document.put("platform", platform);
    const Scenario scenario = default_scenario(read_platform(yaml::Value{platform}), {});
    refuse_first(IdleSearch{document, scenario, {}}.of_platform());
}

void AlwaysIdle::observe(const std::vector<IdleSetting>& idle_in_one_form) {
    if (!idle_) idle_ = idle_in_one_form;
    const auto took_effect = [&](const IdleSetting& earlier) {
        return std::none_of(idle_in_one_form.begin(), idle_in_one_form.end(),
                            [&](const IdleSetting& idle) { return idle.key == earlier.key; });
    };
    idle_->erase(std::remove_if(idle_->begin(), idle_->end(), took_effect), idle_->end());
}

void AlwaysIdle::refuse() const {
    if (idle_) refuse_first(*idle_);
}

bool tasks_use_devices(const Scenario& scenario) {
    const auto graph = task_graph_of(scenario.workload);
    const auto uses_them = [&](const Task& task) {
        return (task.on && names_a_kind(*task.on, scenario.platform)) ||
               (task.split && task.split->kind == Node::Kind::scalar) || (task.is_free() && graph->scheduler);
    };
    return std::any_of(graph->applications.begin(), graph->applications.end(), [&](const Application& application) {
        return std::any_of(application.tasks.begin(), application.tasks.end(), uses_them);
    });
}

bool follows_split(const Workload& workload) {
    const auto graph = task_graph_of(workload);
    for (const Application& application : graph->applications) {
        for (const Task& task : application.tasks) {
            if (graph->follows_split(task)) return true;
        }
    }
    return false;
}

}  // namespace soctwin
