#include "calibration/fit/log_survey.hpp"

#include <cmath>

#include "calibration/compare/timeline.hpp"
#include "common/quantile.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

constexpr std::size_t most_points = 64;

/// The samples of all the logs' channels of one kind, by name.
std::map<std::string, Series> values_of(const std::vector<BoardLog>& logs, ChannelKind kind) {
    std::map<std::string, Series> values;
    for (const BoardLog& log : logs) {
        for (const Channel& channel : log.trace.channels) {
            if (channel.kind != kind) continue;
            Series& all = values[channel.name];
            all.insert(all.end(), channel.value.begin(), channel.value.end());
        }
    }
    return values;
}

ValueRange range_of(const Series& values) { return {quantile(values, 0.01), quantile(values, 0.99)}; }

std::vector<OperatingPoint> points_of(const std::vector<BoardLog>& logs, const std::string& name) {
    // A clock that is measured and not read from a table takes countless values, so it is rounded until they are few.
    for (double grain_mhz = 1;; grain_mhz *= 10) {
        std::map<double, Series> voltages_v;
        for (const BoardLog& log : logs) {
            const Channel* clock = log.trace.find(ChannelKind::frequency, name);
            if (clock == nullptr) continue;
            const Channel* voltage = log.trace.find(ChannelKind::voltage, name);
            const Series at = voltage != nullptr ? nearest_at(*voltage, clock->time_s, Seconds{INFINITY})
                                                 : Series(clock->value.size(), 1.0);
            for (std::size_t i = 0; i < at.size(); ++i) {
                voltages_v[std::max(std::round(clock->value[i] / grain_mhz), 1.0) * grain_mhz].push_back(at[i]);
            }
        }
        if (voltages_v.size() > most_points) continue;
        std::vector<OperatingPoint> points;
        for (const auto& [mhz, values] : voltages_v) {
            points.push_back({megahertz(mhz), Volts{std::clamp(quantile(values, 0.5), 0.1, 5.0)}});
        }
        if (points.empty()) points.push_back({megahertz(1000), Volts{1}});
        return points;
    }
}

void add_cores(const std::vector<BoardLog>& logs, LogSurvey& survey) {
    for (const auto& entry : values_of(logs, ChannelKind::utilization)) {
        const std::string& name = entry.first;
        if (name == fan_channel) continue;
        const std::size_t digits = name.find_last_not_of("0123456789") + 1;
        const bool is_core =
            survey.devices.count(name) == 0 && digits > 0 && digits < name.size() && name.size() - digits < 4;
        const std::string owner = is_core ? name.substr(0, name[digits - 1] == '.' ? digits - 1 : digits) : name;
        SurveyedDevice& device = survey.devices[owner];
        device.has_load = true;
        if (is_core) device.cores = std::max(device.cores, std::stoul(name.substr(digits)) + 1);
    }
}

void add_devices(const std::vector<BoardLog>& logs, LogSurvey& survey) {
    for (const auto& [name, values] : values_of(logs, ChannelKind::power)) {
        (name == board_channel ? survey.board_w : survey.devices[name].power_w) = range_of(values);
    }
    add_cores(logs, survey);
    bool has_memory = false;
    for (auto& [name, device] : survey.devices) {
        if (starts_with(name, "gpu")) device.kind = DeviceKind::gpu;
        if (has_memory || (name != "dram" && name != "mem" && name != "memory")) continue;
        device.kind = DeviceKind::memory;
        has_memory = true;
    }
    if (survey.devices.size() == (has_memory ? 1U : 0U)) {
        const auto clocks = values_of(logs, ChannelKind::frequency);
        const bool is_named = clocks.size() == 1 && clocks.begin()->first != "dram" && !has_memory;
        survey.devices[is_named ? clocks.begin()->first : "cpu"] = {};
    }
    if (!has_memory) survey.devices["dram"].kind = DeviceKind::memory;
    for (auto& [name, device] : survey.devices) device.points = points_of(logs, name);
}

}  // namespace

LogSurvey survey_logs(const std::vector<BoardLog>& logs) {
    LogSurvey survey;
    add_devices(logs, survey);
    survey.reading_step = Kelvin{1};
    for (const auto& [name, values] : values_of(logs, ChannelKind::temperature)) {
        if (name == ambient_channel) continue;
        survey.sensors_c[name] = range_of(values);
        for (const double value : values) {
            if (value != std::floor(value)) {
                survey.reading_step =
                    std::min(survey.reading_step, Kelvin{2 * value == std::floor(2 * value) ? 0.5 : 0});
            }
        }
    }
    for (const BoardLog& log : logs) {
        survey.duration = std::max(survey.duration, log.trace.duration());
        for (const Channel& channel : log.trace.channels) {
            const Seconds step = channel.kind == ChannelKind::temperature ? usual_step(channel.time_s) : Seconds{};
            if (step > Seconds{} && (survey.step == Seconds{} || step < survey.step)) survey.step = step;
        }
    }
    return survey;
}

}  // namespace soctwin
