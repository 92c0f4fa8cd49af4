#include "hw-bridge/probes/sensors.hpp"

#include <algorithm>

#include "hw-bridge/probes/finders.hpp"

namespace soctwin::bridge {
namespace {

bool is_plausible(ChannelKind kind, double value) {
    // Exynos sensors now and then read 125, 228 or 254 C. A real die is shut down before that.
    if (kind == ChannelKind::temperature) return value > -60 && value < 125;
    return value >= 0;
}

}  // namespace

Sensors::Sensors(const Board& board, const SensorOptions& options) {
    // Where two signals claim a name, the earlier is the truer: a measured voltage before a set point, and so on.
    if (!options.meter.empty()) add_meter(options.meter, findings_);
    find_power_probes(board, options.period, findings_);
    find_temperature_probes(board, findings_);
    find_pi_firmware(board, findings_);
    find_clock_probes(board, findings_);
    find_nvml(board, findings_);
    find_load_probe(board, findings_);
    std::vector<std::string> events = options.counters;
    events.erase(std::remove(events.begin(), events.end(), "gpu"), events.end());
    find_cpu_counters(board, events, findings_);
    // Counting keeps all of a Mali's cores powered, which changes what is measured.
    if (events.size() < options.counters.size()) find_mali_counters(board, findings_);

    for (const auto& probe : findings_.probes) {
        for (const Signal& signal : probe->signals()) {
            const auto is_taken = [&](const std::string& name) {
                return std::any_of(channels_.begin(), channels_.end(), [&](const Channel& other) {
                    return other.signal.kind == signal.kind && other.name == name;
                });
            };
            std::string name = board.name_for(signal.kind, signal.name).value_or(signal.name);
            is_kept_.push_back(name != "none");
            if (!is_kept_.back()) continue;
            if (is_taken(name)) name = signal.name;
            for (int number = 2; is_taken(name); ++number) name = signal.name + "." + std::to_string(number);
            channels_.push_back({signal, name});
        }
    }
}

std::vector<Reading> Sensors::read(Seconds time) {
    std::vector<Reading> readings;
    std::size_t signal = 0;
    for (const auto& probe : findings_.probes) {
        for (const Reading reading : probe->read(time)) {
            if (!is_kept_.at(signal++)) continue;
            Channel& channel = channels_.at(readings.size());
            const bool is_wild = reading && !is_plausible(channel.signal.kind, *reading);
            channel.rejected += is_wild ? 1 : 0;
            channel.is_off_scale = is_wild && *reading > 0;
            readings.push_back(is_wild ? std::nullopt : reading);
        }
    }
    return readings;
}

bool has_channel(const Sensors& sensors, ChannelKind kind, const std::string& name) {
    return std::any_of(sensors.channels().begin(), sensors.channels().end(), [&](const Sensors::Channel& channel) {
        return channel.signal.kind == kind && (name.empty() || channel.name == name);
    });
}

}  // namespace soctwin::bridge
