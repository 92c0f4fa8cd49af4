#include "calibration/fit/workload_runs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "calibration/compare/drives.hpp"
#include "calibration/compare/fit_record.hpp"
#include "calibration/compare/own_trace.hpp"
#include "calibration/compare/timeline.hpp"
#include "common/files/bundle.hpp"
#include "common/lineage.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/trace/channel_mean.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin {
namespace {

using yaml::Node;

/// A rail monitor averages over a quarter of a second, so a short run's power is mostly idle power.
constexpr Seconds shortest_run_for_power{2};
/// Without so much idling before a run, it is not known how warm the board was.
constexpr Seconds shortest_lead{0.9};
/// A mean clock that is further than this share from the one that was set shows throttling.
constexpr double clock_tolerance = 0.02;

struct Window {
    Seconds start;
    Seconds end;
};

/// Returns when the kernels ran.
Window add_kernel_times(const Trace& trace, const Place& place, TimedRun& run) {
    Scenario& scenario = run.scenario;
    const std::vector<std::string> devices = scenario.platform.processor_names();
    std::map<std::string, std::uint64_t> expected_groups;
    std::vector<std::string> kernels;
    for (const Launch& launch : scenario.workload.launches) {
        if (expected_groups.count(launch.kernel) == 0) kernels.push_back(launch.kernel);
        expected_groups[launch.kernel] +=
            launch.range.groups() * scenario.workload.iterations * static_cast<std::uint64_t>(launch.runs);
    }
    std::map<std::string, std::uint64_t> groups;
    Shares shares(scenario.platform.devices.size());
    Window window{trace.spans.front().start, trace.spans.front().end};
    for (const Span& span : trace.spans) {
        if (std::count(devices.begin(), devices.end(), span.device) == 0) {
            throw InputError{place, fmt::format("it ran on {}, which the platform lacks; {}", quote(span.device),
                                                suggest(span.device, devices))};
        }
        if (expected_groups.count(span.kernel) == 0) {
            throw InputError{place, fmt::format("it ran the kernel {}, which the workload lacks; {}",
                                                quote(span.kernel), suggest(span.kernel, kernels))};
        }
        const DeviceId device = find_id(scenario.platform.devices, span.device).value();
        if (span.end > span.start) run.times[{device, span.kernel}] += span.end - span.start;
        groups[span.kernel] += span.work_groups;
        shares[device] += static_cast<double>(span.work_groups);
        window = {std::min(window.start, span.start), std::max(window.end, span.end)};
    }
    for (const auto& [kernel, expected] : expected_groups) {
        if (groups[kernel] == expected) continue;
        throw InputError{place,
                         fmt::format("it holds {} work-groups of {}, but the workload has {}; the run was cut short "
                                     "or used another work-group size, so repeat it or leave it out",
                                     groups[kernel], quote(kernel), expected)};
    }
    if (scenario.split.method != SplitMethod::shares) scenario.split = {SplitMethod::shares, shares};
    return window;
}

/// A measured span starts with its first work-group, but the twin's starts at the enqueue.
void add_launch_latencies(TimedRun& run) {
    const Workload& workload = run.scenario.workload;
    for (auto& [part, time] : run.times) {
        const Seconds latency = run.scenario.platform.devices[part.device].processor().launch_latency;
        for (const Launch& launch : workload.launches) {
            if (launch.kernel == part.kernel) time += latency * static_cast<double>(workload.iterations) * launch.runs;
        }
    }
}

/// Where the scenario sets no clock, the board's own governor chose it.
void adopt_clocks(const Trace& trace, const Node& document, Window window, const Place& place, RecordedRun& run) {
    Scenario& scenario = run.measured.scenario;
    for (const ClockId i : scenario.platform.clocks.ids()) {
        const Clock& clock = scenario.platform.clocks[i];
        const auto mean_mhz = mean_between(trace.find(ChannelKind::frequency, clock.name), window.start, window.end);
        if (!mean_mhz || trace.header.origin == TraceOrigin::simulated) continue;
        std::size_t& point = scenario.conditions.requested_points[i];
        const auto distance = [&](std::size_t other) {
            return std::abs(in_megahertz(clock.points[other].frequency) - *mean_mhz);
        };
        if (yaml::find_path(document, "frequency." + clock.name) == nullptr) {
            for (std::size_t other = 0; other <= clock.top(); ++other)
                point = distance(other) < distance(point) ? other : point;
        } else if (distance(point) > clock_tolerance * *mean_mhz) {
            run.warnings.push_back(
                fmt::format("{}: {} ran at {:.0f} MHz on average, not at the clock that was set, so the "
                            "factors depend on the platform's thermal model; a cooler run is better",
                            place.text(), quote(clock.name), *mean_mhz));
        }
    }
}

void add_power_or_heat(const Trace& trace, const std::string& name, Window window, TimedRun& run) {
    const Platform platform = run.scenario.platform;
    const CompareOptions options;
    const ReplayedLog log{trace, name, platform, make_timeline(platform, trace, {}), options};
    const Seconds delay = log.line.power_delay.value_or(Seconds{});
    // A late meter also blurs the two ends with the idling around them. A program that repeats can do without them.
    const Seconds blur =
        run.scenario.workload.iterations >= 4 ? std::min(delay, (window.end - window.start) / 8) : Seconds{};
    for (const Clock& rail : platform.clocks) {
        const auto mean_w = mean_between(trace.find(ChannelKind::power, rail.name), window.start + delay + blur,
                                         window.end + delay - blur);
        if (mean_w > 0.0) run.power[rail.name] = Watts{*mean_w};
    }
    const bool has_lead = window.start - Seconds{log.line.time_s.front()} >= shortest_lead;
    if (!run.power.empty() || !log.line.has_readings() || !has_lead) return;
    start_as_measured(log, window.start, run.scenario);
    for (const Sensor& sensor : platform.thermal.sensors) {
        if (const auto mean_c =
                mean_between(trace.find(ChannelKind::temperature, sensor.name), window.start, window.end))
            run.readings[sensor.name] = Celsius{*mean_c};
    }
}

bool is_in_bundle(const std::filesystem::path& path) {
    return *std::filesystem::proximate(path, bundle_root()).begin() != "..";
}

void rebase_paths(Node& workload, const std::filesystem::path& folder) {
    for_each_path(workload, [&](Node& named) {
        std::error_code absent;
        const std::filesystem::path whole = std::filesystem::canonical(yaml::Value{named}.file(), absent);
        // An installed file stays where it is when the folder is moved.
        if (!absent)
            named.text =
                is_in_bundle(whole) && !is_in_bundle(folder) ? whole : std::filesystem::proximate(whole, folder);
    });
}

/// A trace that holds its platform with no lineage still tells the board by its name.
void adopt_lineage(Node& platform) {
    const Node* name = platform.find("name");
    if (name == nullptr || platform.find("lineage") != nullptr) return;
    try {
        const Node named = load_platform_document(name->text);
        if (const Node* lineage = named.find("lineage")) platform.put("lineage", *lineage);
    } catch (const InputError&) {
        // The file is not at hand, so the board goes by its hardware.
    }
}

}  // namespace

Node recorded_scenario(const Trace& trace, const std::string& name, const Overrides& overrides) {
    Node written = stated_scenario(trace, (std::filesystem::path{name} / "scenario").string());
    if (Node* platform = written.find("platform")) adopt_lineage(*platform);
    Overrides same_workload;
    for (const Override& change : overrides) {
        if (change.key == "platform") same_workload.add(change);
    }
    const Node as_run = resolve_scenario_document(written, same_workload);
    Node document = resolve_scenario_document(written, overrides);
    document.erase("setup");
    for (const std::string key : {"workload.sizes", "workload.iterations"}) {
        if (const Node* value = yaml::find_path(as_run, key)) yaml::set_path(document, key, *value);
    }
    return document;
}

RecordedRun read_recorded_run(const Trace& trace, const std::string& name, const Overrides& overrides) {
    const Place place{printable(name)};
    if (trace.header.attributes.count("gpu_timing") > 0)
        throw InputError{place, "it holds the frames of a graphics program; fit them with 'soctwin calibrate frames'"};
    if (trace.header.scenario.empty() || trace.spans.empty()) {
        throw InputError{place, "it holds no kernel times; record a run with 'soctwin-bridge run SCENARIO -o DIR'"};
    }
    const Node document = recorded_scenario(trace, name, overrides);
    const Override* named = overrides.find("workload");
    RecordedRun run{{}, named != nullptr ? load_workload_document(named->value.text) : *document.find("workload"), {}};
    Scenario& scenario = run.measured.scenario = read_scenario(yaml::Value{document});
    if (scenario.duration || !scenario.workload.programs.empty())
        throw InputError{place, "its run had a duration or programs of threads; record one of the kernels alone"};
    scenario.trace_period = scenario.time_limit = longest_time_limit;
    const Window window = add_kernel_times(trace, place, run.measured);
    if (trace.header.origin == TraceOrigin::measured) add_launch_latencies(run.measured);
    adopt_clocks(trace, document, window, place, run);
    if (!trace.channels.empty() && window.end - window.start >= shortest_run_for_power)
        add_power_or_heat(trace, name, window, run.measured);
    const std::string& memory = scenario.platform.devices[scenario.platform.main_memory()].name;
    const Node* energy = yaml::find_path(document, "platform.devices." + memory + ".power.transfer_energy");
    run.measured.shows_traffic = energy != nullptr && comes_from_a_fit(energy->provenance);
    return run;
}

Node factors_node(const FittedFactors& factors, const yaml::Provenance& provenance, bool with_errors) {
    Node map = Node::map();
    if (!with_errors) map.provenance = provenance;
    const auto put = [&](const std::string& key, double value, double relative_error) {
        Node& added = map.put(key, Node::scalar(fmt::format("{:.4g}", value), provenance));
        if (with_errors && relative_error > 0) added.provenance.error = fmt::format("{:.2g}", value * relative_error);
    };
    put("compute", factors.correction.compute, factors.compute_error);
    put("stall", factors.correction.stall, factors.stall_error);
    put("traffic", factors.correction.traffic, factors.has_traffic ? 0 : factors.stall_error);
    if (factors.has_activity) put("activity", factors.correction.activity, 0);
    if (factors.correction.overlap != 1) put("overlap", factors.correction.overlap, factors.overlap_error);
    return map;
}

Node corrected_workload(Node workload, const WorkloadFit& fit, const Scenario& scenario,
                        const yaml::Provenance& provenance, const std::filesystem::path& destination) {
    rebase_paths(workload, std::filesystem::absolute(destination).parent_path());
    workload.erase("name");
    const yaml::Provenance on_board{provenance.origin, "", provenance.source + " on " + scenario.platform.name};
    std::map<std::string, Node> devices;
    for (const auto& [part, factors] : fit) {
        Node& device = devices.try_emplace(scenario.platform.devices[part.device].name, Node::map()).first->second;
        const Node node =
            factors.is_a_bound
                ? factors_node(factors, {yaml::Origin::assumed, "", "a bound, from " + on_board.source}, false)
                : factors_node(factors, on_board, provenance.origin == yaml::Origin::fitted);
        if (scenario.workload.launches.size() == 1 || part.kernel.empty()) {
            device = node;
        } else {
            if (provenance.origin == yaml::Origin::assumed) device.provenance = on_board;
            if (device.find("kernels") == nullptr) device.put("kernels", Node::map()).provenance = device.provenance;
            device.find("kernels")->put(part.kernel, node);
        }
    }
    for (const auto& [name, node] : devices)
        yaml::set_path(workload, "corrections." + scenario.setup + "." + name, node);
    workload.put("fitted_demand", Node::scalar(demand_fingerprint(workload)));
    return workload;
}

}  // namespace soctwin
