#include "calibration/fit/thermal_advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "common/quantile.hpp"

namespace soctwin {
namespace {

/// Heat steps if it varies by more than this share of its peak.
constexpr double least_step = 0.2;
/// As shares of the step: up to the first a device counts as idle, and from the second as loaded.
constexpr double idle_below = 0.2;
constexpr double loaded_above = 0.4;
/// A logger that is set to 10 readings a second gives about this at worst.
constexpr Seconds fast_step{0.13};
constexpr Seconds several_minutes{110};
constexpr Seconds settling_time{50};
constexpr Kelvin near_the_room{3};
constexpr std::size_t least_steps_alone = 5;

/// The range of a series of heat, without its outliers.
class HeatRange {
public:
    explicit HeatRange(const Series& heat_w) : low_w_{quantile(heat_w, 0.02)}, high_w_{quantile(heat_w, 0.98)} {}

    double span_w() const { return high_w_ - low_w_; }
    /// More than a meter's noise or a change of leakage.
    bool is_a_step() const { return span_w() > least_step * high_w_; }
    bool is_idle(double heat_w) const { return heat_w <= low_w_ + idle_below * span_w(); }
    bool is_loaded(double heat_w) const { return heat_w >= low_w_ + loaded_above * span_w(); }

private:
    double low_w_;
    double high_w_;
};

void keep_shorter(std::optional<Seconds>& shortest, Seconds step) {
    shortest = std::min(shortest.value_or(step), step);
}

std::string faster_than(Seconds step) {
    return step <= fast_step ? "" : fmt::format("take 10 readings a second, not {:.2g}", 1 / step.value());
}

}  // namespace

ThermalAdvice::ThermalAdvice(const Platform& platform)
    : platform_{platform},
      nodes_(platform.thermal.network.nodes.size()),
      fan_held_(platform.thermal.network.fan_levels()) {
    for (const DeviceId device : platform.processors) {
        for (const NodeId node : platform.devices[device].heats) nodes_[node].is_heated_by_processor = true;
    }
}

void ThermalAdvice::add_log(const Timeline& line, const ThermalDrive& drive, Seconds logged_step) {
    bool is_cold = true;
    for (std::size_t i = 0; i < line.readings_c.size(); ++i) {
        const Series readings_c = without_gaps(line.readings_c[i]);
        if (readings_c.empty()) continue;
        nodes_[platform_.thermal.sensors[i].node].has_readings = true;
        if (Celsius{readings_c.front()} > line.ambient.value_or(platform_.environment.ambient) + near_the_room)
            is_cold = false;
    }
    starts_cold_ = starts_cold_ || is_cold;
    has_thermometer_ = has_thermometer_ || line.ambient;
    has_load_beside_power_ = has_load_beside_power_ || (line.has_load() && line.has_power() && !line.power_delay);
    add_steps(line, drive.input, logged_step);
    add_stretches(line, drive, logged_step);
}

void ThermalAdvice::add_steps(const Timeline& line, const HeatInput& input, Seconds logged_step) {
    std::vector<std::pair<NodeId, HeatRange>> ranges;
    for (const NodeId node : nodes_.ids()) {
        if (!nodes_[node].is_heated_by_processor) continue;
        Series heat_w(line.steps());
        for (std::size_t step = 0; step < line.steps(); ++step) heat_w[step] = input.at(step, node).value();
        if (const HeatRange range{heat_w}; range.is_a_step()) ranges.emplace_back(node, range);
    }
    for (const auto& own : ranges) {
        std::size_t steps_alone = 0;
        for (std::size_t step = 0; step < line.steps(); ++step) {
            const auto is_quiet = [&](const auto& other) {
                return other.first == own.first || other.second.span_w() < own.second.span_w() / 3 ||
                       other.second.is_idle(input.at(step, other.first).value());
            };
            if (own.second.is_loaded(input.at(step, own.first).value()) &&
                std::all_of(ranges.begin(), ranges.end(), is_quiet))
                ++steps_alone;
        }
        if (steps_alone >= least_steps_alone) keep_shorter(nodes_[own.first].step, logged_step);
    }
}

void ThermalAdvice::add_stretches(const Timeline& line, const ThermalDrive& drive, Seconds logged_step) {
    Series total_w(line.steps());
    for (std::size_t step = 0; step < line.steps(); ++step)
        total_w[step] =
            std::accumulate(drive.input.row(step), drive.input.row(step) + drive.input.nodes, Watts{}).value();
    const HeatRange range{total_w};
    bool is_loaded = !range.is_a_step();
    bool was_loaded = false;
    std::size_t stretch_from = 0;
    std::size_t level_from = 0;
    for (std::size_t step = 0; step < line.steps(); ++step) {
        if (range.is_a_step() && (is_loaded ? range.is_idle(total_w[step]) : range.is_loaded(total_w[step]))) {
            is_loaded = !is_loaded;
            was_loaded = true;
            stretch_from = level_from = step;
        }
        const Seconds stretch{line.time_s[step] - line.time_s[stretch_from]};
        if (was_loaded && is_loaded) longest_heat_up_ = std::max(longest_heat_up_, stretch);
        if (was_loaded && stretch >= several_minutes)
            keep_shorter(is_loaded ? heat_up_step_ : cool_down_step_, logged_step);
        if (drive.fan_levels.empty() || !is_loaded) continue;
        const std::size_t level = drive.fan_levels[step];
        if (level != drive.fan_levels[level_from]) level_from = step;
        fan_held_.at(level) = std::max(fan_held_.at(level), Seconds{line.time_s[step] - line.time_s[level_from]});
    }
}

Advice ThermalAdvice::on_node(NodeId node, std::optional<NodeId> neighbour) const {
    for (const NodeId end : {node, neighbour.value_or(node)}) {
        const NodeEvidence& seen = nodes_[end];
        if (!seen.is_heated_by_processor) continue;
        const std::string& name = platform_.thermal.network.nodes[end].name;
        if (!seen.step) {
            return {fmt::format("step the load of {} alone between idle and full, and log 10 times a second{}", name,
                                seen.has_readings ? "" : " with a sensor on it")};
        }
        return {seen.has_readings ? faster_than(*seen.step) : "log a sensor on " + name,
                name + " is stepped by itself in the logs"};
    }
    return on_slow_stage();
}

Advice ThermalAdvice::on_slow_stage() const {
    if (heat_up_step_ && cool_down_step_)
        return {faster_than(std::max(*heat_up_step_, *cool_down_step_)),
                "the logs heat and cool the board for minutes"};
    if (heat_up_step_)
        return {"go on logging through a cool-down of several minutes", "the logs heat the board for minutes"};
    if (cool_down_step_) return {"hold the load for several minutes first", "the logs cool the board for minutes"};
    if (longest_heat_up_ >= Seconds{1}) {
        return {"hold the load, and then the rest, for several minutes",
                fmt::format("the logs heat the board for at most {:.0f} s at a time", longest_heat_up_.value())};
    }
    return {"log 10 times a second through a heat-up and a cool-down of several minutes each"};
}

Advice ThermalAdvice::on_fan_level(std::size_t level) const {
    const Seconds held = fan_held_.at(level);
    if (held < settling_time / 10)
        return {fmt::format("hold the fan at level {} under a steady load until the board settles", level)};
    return {held < settling_time ? "stay there until the board settles" : "",
            fmt::format("the logs keep this fan level for {:.0f} s", held.value())};
}

Advice ThermalAdvice::on_offsets() const {
    return Advice::unless(starts_cold_, "log the board as it starts from room temperature", "a log starts cold");
}

Advice ThermalAdvice::on_ambient() const {
    if (has_thermometer_) return {"add that channel to the other logs", "some logs have the channel 'ambient'"};
    const std::string thermometer = "log a thermometer in the air as 'ambient'";
    if (heat_up_step_ && cool_down_step_) return {thermometer, "the logs stay at two loads for minutes"};
    return {thermometer + ", or let the board settle at two loads"};
}

Advice ThermalAdvice::on_power_delay() const {
    return Advice::unless(has_load_beside_power_, "log each core's utilization beside the power",
                          "the logs have the load, whose steps do not show in the power");
}

}  // namespace soctwin
