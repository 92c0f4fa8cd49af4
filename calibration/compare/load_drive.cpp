#include <fmt/core.h>

#include <algorithm>

#include "calibration/compare/drives.hpp"
#include "calibration/compare/fan_levels.hpp"
#include "calibration/compare/recorded_load.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/trace/channel_names.hpp"
#include "platform-models/description/readers.hpp"
#include "platform-models/governors/caps.hpp"
#include "platform-models/governors/policy_parts.hpp"
#include "sim/engine/replay.hpp"

namespace soctwin {
namespace {

/// A clock that dips under load and is back within this time was throttled.
constexpr Seconds longest_dip{5};
constexpr double busy_utilization = 0.8;

bool is_busy(const ReplayedLog& log, ClockId clock, std::size_t step) {
    for (const DeviceId device : log.platform.devices_on(clock)) {
        for (const Series& core : log.line.utilization[device]) {
            if (!core.empty() && core[step] >= busy_utilization) return true;
        }
    }
    return false;
}

/// A log holds the clock that ran. Its dips are filled in, so that the twin has to throttle by itself.
void fill_dips(const ReplayedLog& log, ClockId clock, std::vector<std::size_t>& points) {
    const Series& time_s = log.line.time_s;
    for (std::size_t drop = 1; drop < points.size(); ++drop) {
        if (points[drop] >= points[drop - 1]) continue;
        std::size_t end = drop;
        while (end < points.size() && points[end] < points[drop - 1] && is_busy(log, clock, end) &&
               Seconds{time_s[end] - time_s[drop]} < longest_dip) {
            ++end;
        }
        if (end == points.size() || points[end] < points[drop - 1]) continue;
        for (std::size_t step = drop; step < end; ++step) points[step] = points[drop - 1];
    }
}

std::size_t point_named(const std::string& frequency, const Clock& clock, const Place& place) {
    yaml::Node node = yaml::Node::scalar(frequency);
    node.place = place;
    return read_operating_point(yaml::Value{node}, clock);
}

std::vector<std::size_t> requested_points(const ReplayedLog& log, ClockId id, Comparison& comparison) {
    const Clock& clock = log.platform.clocks[id];
    const RailTimeline& rail = log.line.rails[id];
    std::vector<std::size_t> points = rail.point;
    if (log.options.keeps_logged_clocks) return points;
    const Channel* requested = log.trace.find(ChannelKind::frequency, clock.name + requested_suffix);
    const auto given = log.options.requested_when_busy.find(clock.name);
    const auto& attributes = log.trace.header.attributes;
    const std::vector<std::string>& throttled = log.options.throttled_clocks;
    if (given != log.options.requested_when_busy.end()) {
        const std::size_t point = point_named(to_text(given->second), clock, Place{"--freq"});
        const std::vector<bool> is_loaded = sustained_load(log.line, log.platform.devices_on(id).front());
        if (rail.has_clock && std::count(is_loaded.begin(), is_loaded.end(), true) == 0) {
            comparison.idle_settings.push_back(
                {clock.name + "=" + to_text(given->second), Place{"--freq"},
                 fmt::format("{} gives the clock of {}, and the request stands in for it only while a core stays 90 % "
                             "busy for 2 s, which none does; drop it",
                             log.name, clock.name)});
        }
        for (std::size_t step = 0; step < points.size(); ++step) {
            if (!rail.has_clock || is_loaded[step]) points[step] = point;
        }
    } else if (requested != nullptr) {
        const Series requested_mhz = held_at(*requested, log.line.time_s);
        for (std::size_t step = 0; step < points.size(); ++step)
            points[step] = snap_nearest(clock, megahertz(requested_mhz[step]));
    } else if (const auto set = attributes.find("frequency_mhz." + clock.name); set != attributes.end()) {
        points.assign(points.size(), point_named(set->second + " MHz", clock, Place{log.name}));
    } else if (!rail.has_clock && !rail.has_voltage && !rail.busy_cores.empty() && clock.top() > 0) {
        comparison.warnings.push_back(fmt::format(
            "{0}: there is no clock of {1}, so its top one is used; --freq sets it", log.name, quote(clock.name)));
    } else if (can_be_capped(log.platform.thermal, id) ||
               std::count(throttled.begin(), throttled.end(), clock.name) > 0) {
        fill_dips(log, id, points);
        for (std::size_t step = 1; step < points.size(); ++step) {
            if (points[step] >= points[step - 1] || !is_busy(log, id, step)) continue;
            comparison.warnings.push_back(
                fmt::format("{}: the clock of {} falls under load, and is taken as requested; if that was "
                            "throttling, give the request, like --freq {}={:.0f}MHz",
                            log.name, quote(clock.name), clock.name, in_megahertz(clock.points.back().frequency)));
            break;
        }
    }
    return points;
}

void refuse_unknown_clocks(const ReplayedLog& log) {
    const std::vector<std::string> clocks = names_of(log.platform.clocks);
    for (const auto& request : log.options.requested_when_busy) {
        if (std::count(clocks.begin(), clocks.end(), request.first) > 0) continue;
        throw InputError{Place{"--freq"},
                         fmt::format("unknown clock {}; {}", quote(request.first), suggest(request.first, clocks))};
    }
}

}  // namespace

void drive_by_load(const ReplayedLog& log, const yaml::Node& platform_document, Comparison& comparison) {
    refuse_unknown_clocks(log);
    const Platform& platform = log.platform;
    Timeline line = log.line;
    apply_activity(platform, platform_document, log.options.activity, line);
    RecordedLoad load;
    for (const double time : line.time_s) load.time.emplace_back(time - line.time_s.front());
    for (const ClockId clock : platform.clocks.ids()) {
        load.requested_points.add(requested_points(log, clock, comparison));
    }
    load.activity = line.utilization;
    for (const double traffic : line.traffic_bytes_per_s) load.traffic.emplace_back(traffic);
    load.fan_levels = recorded_fan_levels(platform.thermal, line);

    Conditions conditions = default_conditions(platform);
    conditions.throttle = line.may_throttle && !log.options.keeps_logged_clocks;
    conditions.environment.ambient = log.ambient_or(platform.environment.ambient);
    if (line.has_readings()) {
        const ThermalStart start = start_from_load(platform, line, conditions.environment.ambient, start_window);
        conditions.environment.ambient = start.ambient;
        conditions.start_temperatures = start.nodes;
    }
    comparison.ambient = conditions.environment.ambient;
    TraceCollector collector{comparison.simulated};
    comparison.status = replay(platform, conditions, load, collector);
    std::vector<Channel>& channels = comparison.simulated.channels;
    // No job ran, so the processors and the bus have nothing to tell.
    const auto is_an_input = [](const Channel& channel) {
        return channel.kind == ChannelKind::utilization || channel.kind == ChannelKind::bandwidth;
    };
    channels.erase(std::remove_if(channels.begin(), channels.end(), is_an_input), channels.end());
    present_as_log(platform, Seconds{line.time_s.front()}, comparison.simulated);
}

}  // namespace soctwin
