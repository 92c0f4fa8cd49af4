#include <algorithm>
#include <cmath>

#include "calibration/compare/drives.hpp"
#include "calibration/compare/fan_levels.hpp"
#include "calibration/logs/log.hpp"

namespace soctwin {
namespace {

/// Blanks what a prediction must not see.
void keep_first_readings(Timeline& line, Seconds window) {
    const auto known = static_cast<std::ptrdiff_t>(line.steps_within(window));
    for (Series& readings : line.readings_c) {
        if (!readings.empty()) std::fill(readings.begin() + known, readings.end(), NAN);
    }
}

}  // namespace

void drive_by_power(const ReplayedLog& log, Comparison& comparison) {
    const Thermal& thermal = log.platform.thermal;
    Timeline line = log.line;
    keep_first_readings(line, start_window);
    ThermalDrive drive{heat_input(log.platform, line, line.readings_c), recorded_fan_levels(thermal, line)};
    comparison.ambient = log.ambient_or(log.platform.environment.ambient);
    if (thermal.sensors.empty()) return;
    const ThermalStart start = find_start(thermal, line, drive, comparison.ambient);
    comparison.ambient = start.ambient;
    // A first pass tells how warm the cores are, and so how much of each rail is leakage.
    drive.input = heat_input(log.platform, line, predict_readings(thermal, line, drive, start));
    std::vector<Series> readings = predict_readings(thermal, line, drive, start);
    for (std::size_t i = 0; i < readings.size(); ++i) {
        comparison.simulated.channels.push_back(
            {ChannelKind::temperature, thermal.sensors[i].name, line.time_s, std::move(readings[i])});
    }
}

ThermalStart start_from_load(const Platform& platform, Timeline line, Celsius ambient, Seconds window, Seconds lead) {
    if (platform.thermal.network.nodes.empty()) return {ambient, {}};
    keep_first_readings(line, window);
    line.board_w.clear();
    for (RailTimeline& rail : line.rails) rail.power_w.clear();
    const ThermalDrive drive{heat_input(platform, line, line.readings_c), recorded_fan_levels(platform.thermal, line)};
    const ThermalStart start = find_start(platform.thermal, line, drive, ambient, window);
    if (lead == Seconds{}) return start;
    ThermalStart after = state_after(platform.thermal, line, drive, start, lead);
    // The start fits the whole lead, but what is left of its error at the end would stay for minutes.
    const std::vector<Series> predicted = predict_readings(platform.thermal, line, drive, start);
    Series errors_k;
    for (std::size_t i = 0; i < predicted.size(); ++i) {
        for (std::size_t step = line.steps_within(lead * 0.75); step < line.steps_within(lead); ++step) {
            if (!line.readings_c[i].empty() && !std::isnan(line.readings_c[i][step]))
                errors_k.push_back(predicted[i][step] - line.readings_c[i][step]);
        }
    }
    for (Celsius& node : after.nodes) node = node - Kelvin{errors_k.empty() ? 0 : mean_of(errors_k)};
    return after;
}

void present_as_log(const Platform& platform, Seconds start, Trace& simulated) {
    const BoardOverhead overhead = board_overhead(platform.thermal.network);
    Channel board{ChannelKind::power, board_channel, {}, {}};
    for (Channel& channel : simulated.channels) {
        for (double& time : channel.time_s) time += start.value();
        if (channel.kind != ChannelKind::power) continue;
        if (board.time_s.empty()) board.time_s = channel.time_s;
        board.value.resize(board.time_s.size(), overhead.background.value());
        for (std::size_t i = 0; i < board.value.size(); ++i) {
            board.value[i] += (1 + overhead.supply_loss) * channel.value[i];
        }
    }
    // Without a processor's power, the sum is only a part of the board's.
    const bool is_whole = !platform.processor_without_power();
    if (is_whole && simulated.find(ChannelKind::power, board_channel) == nullptr)
        simulated.channels.push_back(std::move(board));
    for (Span& span : simulated.spans) {
        span.start += start;
        span.end += start;
    }
    tidy_channels(simulated);
}

}  // namespace soctwin
