#include "cli/commands/run_part.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "api/calibration/compare_log.hpp"
#include "api/caveats_json.hpp"
#include "calibration/compare/attributes.hpp"
#include "calibration/compare/condensed_channel.hpp"
#include "cli/commands/comparison_part.hpp"
#include "cli/commands/frames_part.hpp"
#include "cli/measurement_options.hpp"
#include "cli/report/thinned_trace.hpp"
#include "cli/report/trips_json.hpp"
#include "common/scenario_document.hpp"
#include "common/store/hdf5_trace.hpp"
#include "common/trace/channel_names.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::cli {
namespace {

void visit(const NamedRun& run, const TraceVisitor& visitor) {
    if (run.is_on_disk) return visit_hdf5_trace(run.path, visitor);
    const std::vector<Channel>& channels = run.trace.channels;
    TraceOutline outline{run.trace.header, {}, run.trace.spans.size()};
    for (const Channel& each : channels) outline.channels.push_back({each.kind, each.name, each.value.size()});
    visitor.outline(outline);
    for (std::size_t i = 0; i < channels.size(); ++i) visitor.samples(i, channels[i].time_s, channels[i].value);
    for (const Span& span : run.trace.spans) visitor.span(span);
}

/// A capture from another machine may name a platform that is not here.
std::optional<Platform> recorded_platform(const Trace& trace) {
    try {
        const yaml::Node scenario = yaml::parse(trace.header.scenario, "scenario");
        const yaml::Node* platform = scenario.find("platform");
        if (platform == nullptr) return std::nullopt;
        const yaml::Node document = platform->children.empty() ? load_platform_document(platform->text) : *platform;
        return read_platform(yaml::Value{document});
    } catch (const InputError&) {
        return std::nullopt;
    }
}

Json recorded_trips(const Trace& trace) {
    const std::optional<Platform> platform = recorded_platform(trace);
    return platform ? trips_json(*platform) : Json::array();
}

/// As in `simulate`, a processor that states no power leaves its rail's energy and the total unknown.
void blank_unknown_energy(const Platform& platform, Json& result) {
    for (const Device& device : platform.devices) {
        if (device.states_power) continue;
        result["unknown_power"].push_back(device.name);
        if (device.kind() == DeviceKind::memory) continue;
        result["rails"][platform.clocks[device.clock].name]["energy_j"] = nullptr;
        result["energy_j"] = nullptr;
    }
}

/// What is kept of one channel while its samples pass.
struct Tally {
    ChannelOutline channel;
    /// Its number in the drawing.
    std::size_t drawn = 0;
    double peak = -HUGE_VAL;
    double integral = 0;
    double latest_s = NAN;

    void add(double time_s, double value) {
        peak = std::max(peak, value);
        if (!std::isnan(latest_s)) integral += value * (time_s - latest_s);
        latest_s = time_s;
    }
};

/// The figures of `simulate --json` that any trace shows, from all its samples.
Json headline_of(const Trace& trace, const std::vector<Tally>& tallies, double duration_s) {
    Json result{{"time_s", duration_s}, {"sensors", Json::object()}, {"rails", Json::object()}};
    for (const Tally& tally : tallies) {
        const auto& [kind, name, samples] = tally.channel;
        if (samples == 0) continue;
        if (kind == ChannelKind::temperature && name != "ambient") result["sensors"][name]["peak_c"] = tally.peak;
        if (kind != ChannelKind::power) continue;
        result["rails"][name]["energy_j"] = tally.integral;
        if (name != "board") result["energy_j"] = result.value("energy_j", 0.0) + tally.integral;
    }
    if (const std::string limit = text_attribute(trace, "limit"); !limit.empty()) result["limit"]["text"] = limit;
    if (trace.header.origin == TraceOrigin::measured) {
        result["caveats"] = api::caveats_json(quality_of(trace));
    } else if (const std::optional<Platform> platform = recorded_platform(trace)) {
        blank_unknown_energy(*platform, result);
    }
    return result;
}

/// The measured channel that a simulated one is drawn beside, or null.
const Channel* counterpart(const Trace& measured, const ChannelOutline& channel) {
    std::string_view name = channel.name;
    if (ends_with(name, requested_suffix)) name.remove_suffix(std::string_view{requested_suffix}.size());
    return measured.find(channel.kind, name);
}

/// The twin's channels that the log has too, condensed. Its spans go to `lanes`.
Trace condensed_twin(const NamedRun& twin, const Trace& measured, TraceSink& lanes) {
    std::map<std::size_t, CondensedChannel> channels;
    TraceVisitor visitor;
    visitor.outline = [&](const TraceOutline& outline) {
        for (std::size_t i = 0; i < outline.channels.size(); ++i) {
            const ChannelOutline& each = outline.channels[i];
            if (const Channel* other = counterpart(measured, each); other != nullptr && each.samples > 0) {
                channels.try_emplace(i, each.kind, each.name, each.samples, other->time_s);
            }
        }
    };
    visitor.samples = [&](std::size_t channel, const std::vector<double>& time_s, const std::vector<double>& value) {
        const auto found = channels.find(channel);
        for (std::size_t i = 0; found != channels.end() && i < value.size(); ++i)
            found->second.add(time_s[i], value[i]);
    };
    visitor.span = [&](const Span& span) { lanes.add_span(span); };
    visit(twin, visitor);
    Trace trace{twin.trace.header, {}, {}};
    for (auto& entry : channels) trace.channels.push_back(entry.second.finish());
    return trace;
}

}  // namespace

NamedRun open_run(const std::string& path, const LogOptions& options) {
    if (is_hdf5(path)) {
        TraceHeader header = read_hdf5_header(path);
        // A measured trace must be whole, to have its sensor faults rejected.
        if (header.origin == TraceOrigin::simulated) return {path, {std::move(header), {}, {}}, true};
    }
    Log log = open_log(path, options);
    show_warnings(log.notes);
    return {path, std::move(log.trace)};
}

Json run_part(const NamedRun& run, double share) {
    ThinnedTrace drawing{run.trace.header.origin};
    std::vector<Tally> tallies;
    double first_s = HUGE_VAL;
    double last_s = -HUGE_VAL;
    const auto cover = [&](double start_s, double end_s) {
        first_s = std::min(first_s, start_s);
        last_s = std::max(last_s, end_s);
    };
    TraceVisitor visitor;
    visitor.outline = [&](const TraceOutline& outline) {
        for (const ChannelOutline& channel : outline.channels) {
            tallies.push_back({channel, channel.samples > 0 ? drawing.add_channel(channel.kind, channel.name) : 0});
        }
    };
    visitor.samples = [&](std::size_t channel, const std::vector<double>& time_s, const std::vector<double>& value) {
        Tally& tally = tallies[channel];
        for (std::size_t i = 0; i < value.size(); ++i) {
            tally.add(time_s[i], value[i]);
            drawing.add_sample(tally.drawn, Seconds{time_s[i]}, value[i]);
        }
        cover(time_s.front(), time_s.back());
    };
    visitor.span = [&](const Span& span) {
        drawing.add_span(span);
        cover(span.start.value(), span.end.value());
    };
    visit(run, visitor);

    Json set_mhz = Json::object();
    for (const Tally& tally : tallies) {
        if (tally.channel.kind != ChannelKind::frequency) continue;
        if (const auto set = number_attribute(run.trace, "frequency_mhz." + tally.channel.name, run.path))
            set_mhz[tally.channel.name] = *set;
    }
    std::vector<std::string> warnings;
    std::vector<MeasuredFrame> frames = read_frames(run.path, warnings);
    for (const std::string& warning : warnings) warn(warning);
    const double frames_share = frames.empty() ? 0 : share / 2;
    return {{"kind", "run"},
            {"frames", frames.empty() ? Json() : frames_part(std::move(frames), run.trace, frames_share)},
            {"name", run.path},
            {"origin", run.trace.header.origin == TraceOrigin::simulated ? "simulated" : "measured"},
            {"result", headline_of(run.trace, tallies, std::max(0.0, last_s - first_s))},
            {"trips", recorded_trips(run.trace)},
            {"set_mhz", set_mhz},
            {"trace", drawing.json(share - frames_share)}};
}

std::optional<Json> side_by_side_part(const NamedRun& first, const NamedRun& second) {
    if (first.trace.header.origin == second.trace.header.origin) return std::nullopt;
    const bool is_first_measured = first.trace.header.origin == TraceOrigin::measured;
    const NamedRun& real = is_first_measured ? first : second;
    const NamedRun& simulated = is_first_measured ? second : first;
    ThinnedTrace lanes;
    const Trace twin = condensed_twin(simulated, real.trace, lanes);
    const Scores scores = score(real.trace, twin);
    if (scores.residuals.empty()) return std::nullopt;
    Json result = api::scores_json(scores);
    result["caveats"] = api::caveats_json(quality_of(real.trace));
    Json traces = comparison_traces(real.trace, twin, scores);
    // The twin is one of the part's three traces.
    traces["simulated"]["lanes"] = lanes.json(1.0 / 3)["lanes"];
    return Json{{"kind", "comparison"},
                {"name", real.path + " and " + simulated.path},
                {"result", std::move(result)},
                {"trips", recorded_trips(twin)},
                {"traces", std::move(traces)}};
}

}  // namespace soctwin::cli
