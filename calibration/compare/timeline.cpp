#include "calibration/compare/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "calibration/compare/attributes.hpp"
#include "calibration/compare/power_delay.hpp"
#include "calibration/logs/log.hpp"
#include "platform-models/power/power_model.hpp"

namespace soctwin {
namespace {

Series choose_axis(const Platform& platform, const Trace& trace, std::size_t most_steps) {
    const auto rank = [&](const Channel& channel) {
        const auto is_it = [&](const Sensor& sensor) { return sensor.name == channel.name; };
        const bool is_sensor = channel.kind == ChannelKind::temperature && channel.time_s.size() > 1 &&
                               std::any_of(platform.thermal.sensors.begin(), platform.thermal.sensors.end(), is_it);
        return std::pair{is_sensor, channel.time_s.size()};
    };
    const Series& all =
        std::max_element(trace.channels.begin(), trace.channels.end(), [&](const auto& a, const auto& b) {
            return rank(a) < rank(b);
        })->time_s;
    const std::size_t stride = (all.size() - 1) / most_steps + 1;
    Series axis;
    for (std::size_t i = 0; i < all.size(); i += stride) axis.push_back(all[i]);
    return axis;
}

Series rate_if_logged(const Trace& trace, ChannelKind kind, const std::string& name, const Series& time_s,
                      Seconds delay = {}) {
    const Channel* channel = trace.find(kind, name);
    return channel != nullptr ? means_until(*channel, time_s, delay) : Series{};
}

/// The channels of one sweep over a board's sensors are stamped a little apart, so the nearest is the one meant.
Series level_if_logged(const Trace& trace, ChannelKind kind, const std::string& name, const Series& time_s) {
    const Channel* channel = trace.find(kind, name);
    if (channel == nullptr) return {};
    Series values = nearest_at(*channel, time_s, usual_step(time_s) / 2);
    const Series held = held_at(*channel, time_s);
    for (std::size_t step = 0; step < values.size(); ++step) {
        if (std::isnan(values[step])) values[step] = held[step];
    }
    return values;
}

/// Whether the bridge launched all the kernels of the log, on devices that the platform has.
bool spans_hold_all_kernels(const Platform& platform, const Trace& trace) {
    const std::string experiment = text_attribute(trace, "experiment");
    const auto is_known = [&](const Span& span) { return find_id(platform.devices, span.device).has_value(); };
    return !experiment.empty() && experiment != "record" &&
           std::all_of(trace.spans.begin(), trace.spans.end(), is_known);
}

Series utilization_from_spans(const Device& device, const Trace& trace, const Series& time_s) {
    Series busy_s(time_s.size());
    double spanned_s = 0;
    for (const Span& span : trace.spans) {
        if (span.device != device.name) continue;
        spanned_s += (span.end - span.start).value();
        auto step = static_cast<std::size_t>(std::upper_bound(time_s.begin() + 1, time_s.end(), span.start.value()) -
                                             time_s.begin());
        for (; step < time_s.size() && time_s[step - 1] < span.end.value(); ++step)
            busy_s[step] += std::min(span.end.value(), time_s[step]) - std::max(span.start.value(), time_s[step - 1]);
    }
    // A microbenchmark's one span includes the gaps between its launches.
    const double in_kernels_s = number_attribute(trace, "busy_s." + device.name, "the log").value_or(spanned_s);
    const double share = in_kernels_s < spanned_s ? in_kernels_s / spanned_s : 1;
    for (std::size_t step = 1; step < time_s.size(); ++step)
        busy_s[step] = std::min(share * busy_s[step] / (time_s[step] - time_s[step - 1]), 1.0);
    return busy_s;
}

std::vector<Series> core_utilization(const Platform& platform, const Device& device, const Trace& trace,
                                     const Series& time_s) {
    // Most kernels show no GPU load. Those that do average it over as much as a second, or let it freeze.
    if (device.kind() == DeviceKind::gpu && spans_hold_all_kernels(platform, trace))
        return {device.cores, utilization_from_spans(device, trace, time_s)};
    std::vector<Series> cores(device.kind() == DeviceKind::memory ? 0 : device.cores);
    for (std::size_t core = 0; core < cores.size(); ++core) {
        const std::string number = std::to_string(core);
        for (const std::string& name : {device.name + "." + number, device.name + number, device.name}) {
            if (cores[core].empty()) cores[core] = rate_if_logged(trace, ChannelKind::utilization, name, time_s);
        }
    }
    return cores;
}

/// Of equally near ones, the fastest.
template <typename Distance>
std::size_t nearest_point(const Clock& clock, Distance distance) {
    std::size_t best = 0;
    for (std::size_t i = 1; i < clock.points.size(); ++i) {
        if (distance(clock.points[i]) <= distance(clock.points[best])) best = i;
    }
    return best;
}

RailTimeline read_rail(const Platform& platform, ClockId id, const Trace& trace, const Timeline& line) {
    const Clock& clock = platform.clocks[id];
    const PowerModel& model = owner_of(platform, id).power;
    const Series clock_mhz = level_if_logged(trace, ChannelKind::frequency, clock.name, line.time_s);
    RailTimeline rail;
    rail.voltage_v = level_if_logged(trace, ChannelKind::voltage, clock.name, line.time_s);
    rail.has_clock = !clock_mhz.empty();
    rail.has_voltage = !rail.voltage_v.empty() && !model.fixed_voltage;
    rail.voltage_v.resize(line.steps());
    rail.point.assign(line.steps(), clock.top());
    for (std::size_t step = 0; step < line.steps(); ++step) {
        if (rail.has_clock || rail.has_voltage) {
            rail.point[step] = nearest_point(clock, [&](const OperatingPoint& point) {
                return std::abs(rail.has_clock ? in_megahertz(point.frequency) - clock_mhz[step]
                                               : point.voltage.value() - rail.voltage_v[step]);
            });
        }
        if (!rail.has_voltage) rail.voltage_v[step] = rail_voltage(model, clock.points[rail.point[step]]).value();
    }
    for (const DeviceId device : platform.devices_on(id)) {
        for (const Series& core : line.utilization[device]) {
            if (!core.empty()) rail.busy_cores.resize(line.steps());
            for (std::size_t step = 0; step < core.size(); ++step) rail.busy_cores[step] += core[step];
        }
    }
    return rail;
}

bool has_any(const std::vector<Series>& all) {
    return std::any_of(all.begin(), all.end(), [](const Series& series) { return !series.empty(); });
}

}  // namespace

bool Timeline::has_readings() const { return has_any(readings_c); }

bool Timeline::has_power() const {
    const auto is_measured = [](const RailTimeline& rail) { return !rail.power_w.empty(); };
    return !board_w.empty() || std::any_of(rails.begin(), rails.end(), is_measured);
}

bool Timeline::has_load() const { return std::any_of(utilization.begin(), utilization.end(), has_any); }

std::size_t Timeline::steps_within(Seconds window) const {
    const auto end = std::upper_bound(time_s.begin(), time_s.end(), time_s.front() + window.value());
    return static_cast<std::size_t>(end - time_s.begin());
}

const Device& owner_of(const Platform& platform, ClockId clock) {
    return platform.devices[platform.devices_on(clock).front()];
}

Timeline make_timeline(const Platform& platform, const Trace& trace, const TimelineOptions& options) {
    Timeline line;
    line.time_s = choose_axis(platform, trace, options.most_steps);
    for (const Sensor& sensor : platform.thermal.sensors) {
        const Channel* channel = trace.find(ChannelKind::temperature, sensor.name);
        line.readings_c.push_back(channel != nullptr ? nearest_at(*channel, line.time_s, usual_step(line.time_s) / 2)
                                                     : Series{});
    }
    for (const Device& device : platform.devices) {
        line.utilization.add(core_utilization(platform, device, trace, line.time_s));
    }
    for (const ClockId i : platform.clocks.ids()) line.rails.add(read_rail(platform, i, trace, line));

    line.is_simulated = trace.header.origin == TraceOrigin::simulated;
    // The twin has no meter that could be late.
    line.power_delay = line.is_simulated ? Seconds{} : find_power_delay(platform, trace, line);
    const Seconds delay = line.power_delay.value_or(options.power_delay);
    for (const ClockId i : platform.clocks.ids()) {
        line.rails[i].power_w = rate_if_logged(trace, ChannelKind::power, platform.clocks[i].name, line.time_s, delay);
    }
    line.board_w = rate_if_logged(trace, ChannelKind::power, board_channel, line.time_s, delay);
    line.traffic_bytes_per_s =
        rate_if_logged(trace, ChannelKind::bandwidth, platform.devices[platform.main_memory()].name, line.time_s);
    line.fan_duty = level_if_logged(trace, ChannelKind::utilization, fan_channel, line.time_s);
    if (const auto duty = number_attribute(trace, assumed_fan_attribute, "the log"); duty && line.fan_duty.empty())
        line.fan_duty.assign(line.steps(), *duty);
    if (const Channel* air = trace.find(ChannelKind::temperature, ambient_channel)) {
        Series early = held_at(*air, line.time_s);
        early.resize(line.steps_within(start_window));
        line.ambient = Celsius{mean_of(early)};
    }
    return line;
}

}  // namespace soctwin
