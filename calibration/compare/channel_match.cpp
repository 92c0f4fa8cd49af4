#include "calibration/compare/channel_match.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "calibration/compare/attributes.hpp"
#include "calibration/compare/timeline.hpp"
#include "calibration/logs/log.hpp"
#include "calibration/logs/log_format.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

/// A meter's silence is reported if it is longer than both of these.
constexpr double longest_silence_s = 5;
constexpr double longest_silence_steps = 10;

void end_at(Trace& trace, double end_s) {
    for (Channel& channel : trace.channels) {
        const auto kept =
            std::upper_bound(channel.time_s.begin(), channel.time_s.end(), end_s) - channel.time_s.begin();
        channel.time_s.resize(static_cast<std::size_t>(kept));
        channel.value.resize(channel.time_s.size());
    }
    tidy_channels(trace);
}

void mind_silent_meters(Trace& trace, const std::string& log_name, std::vector<std::string>& warnings) {
    double last_s = -HUGE_VAL;
    for (const Channel& channel : trace.channels) last_s = std::max(last_s, channel.time_s.back());
    double end_s = last_s;
    for (const auto& [kind, name, time_s, value] : trace.channels) {
        if (kind != ChannelKind::power) continue;
        const double allowed_s = std::max(longest_silence_s, longest_silence_steps * usual_step(time_s).value());
        const auto gap =
            std::adjacent_find(time_s.begin(), time_s.end(), [&](double a, double b) { return b - a > allowed_s; });
        if (gap != time_s.end()) {
            warnings.push_back(
                fmt::format("{}: the power of {} is missing from {:g} s to {:g} s, and the next sample stands in",
                            log_name, quote(name), gap[0], gap[1]));
        }
        if (last_s - time_s.back() <= allowed_s) continue;
        end_s = std::min(end_s, time_s.back());
        warnings.push_back(fmt::format("{}: the power of {} ends at {:g} s of {:g}, so the rest is left out", log_name,
                                       quote(name), time_s.back(), last_s));
    }
    if (end_s < last_s) end_at(trace, end_s);
}

/// Warns where a format sets the fan. A user's own format needs no warning, unless the platform has no fan.
void mind_assumed_fan(const Platform& platform, const Trace& trace, const std::string& log_name,
                      std::vector<std::string>& warnings) {
    const auto duty = number_attribute(trace, assumed_fan_attribute, log_name);
    if (!duty || trace.find(ChannelKind::utilization, fan_channel) != nullptr) return;
    const std::vector<std::string> bundled = bundled_names(log_format_folder);
    if (platform.thermal.network.fan_levels() == 1) {
        if (*duty > 0) warnings.push_back(log_name + ": its format turns a fan on, but the platform has none");
    } else if (std::count(bundled.begin(), bundled.end(), text_attribute(trace, "source_format")) > 0) {
        warnings.push_back(fmt::format(
            "{}: its format holds the fan at {:g} %; if the fan followed its trips, extend the format with 'fan: null'",
            log_name, 100 * *duty));
    }
}

}  // namespace

Trace match_channels(const Platform& platform, Trace trace, const std::string& log_name,
                     std::vector<std::string>& warnings) {
    const std::vector<std::string> sensors = names_of(platform.thermal.sensors);
    std::vector<std::string> rails = names_of(platform.clocks);
    rails.emplace_back(board_channel);
    const auto is_thermometer = [](const Channel& channel) {
        return channel.kind == ChannelKind::temperature && channel.name != ambient_channel;
    };
    const auto thermometers = std::count_if(trace.channels.begin(), trace.channels.end(), is_thermometer);
    for (Channel& channel : trace.channels) {
        if (is_thermometer(channel) && thermometers == 1 && sensors.size() == 1) channel.name = sensors.front();
        if (channel.kind != ChannelKind::power && !is_thermometer(channel)) continue;
        const bool is_rail = channel.kind == ChannelKind::power;
        const std::vector<std::string>& known = is_rail ? rails : sensors;
        if (known.empty() || std::count(known.begin(), known.end(), channel.name) > 0) continue;
        warnings.push_back(fmt::format("{}: the platform has no {} {}, so that channel is left out; it has {}",
                                       log_name, is_rail ? "rail" : "sensor", quote(channel.name), join(known)));
    }
    tidy_channels(trace);
    mind_silent_meters(trace, log_name, warnings);
    mind_assumed_fan(platform, trace, log_name, warnings);
    return trace;
}

}  // namespace soctwin
