#include "calibration/compare/channel_match.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "calibration/compare/timeline.hpp"
#include "common/text/strings.hpp"

namespace soctwin {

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
    return trace;
}

}  // namespace soctwin
