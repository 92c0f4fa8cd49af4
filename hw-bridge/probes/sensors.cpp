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
    find_power_probes(board, findings_);
    find_temperature_probes(board, findings_);
    find_pi_firmware(board, findings_);
    find_clock_probes(board, findings_);
    find_nvml(board, findings_);
    find_load_probe(board, findings_);
    find_cpu_counters(board, options.counters, findings_);
    find_mali_counters(board, findings_);

    for (const auto& probe : findings_.probes) {
        for (const Signal& signal : probe->signals()) {
            const auto is_taken = [&](const std::string& name) {
                return std::any_of(channels_.begin(), channels_.end(), [&](const Channel& other) {
                    return other.signal.kind == signal.kind && other.name == name;
                });
            };
            std::string name = board.name_for(signal.kind, signal.name).value_or(signal.name);
            if (is_taken(name)) name = signal.name;
            for (int number = 2; is_taken(name); ++number) name = signal.name + "." + std::to_string(number);
            channels_.push_back({signal, name});
        }
    }
}

std::vector<Reading> Sensors::read(Seconds time) {
    std::vector<Reading> readings;
    for (const auto& probe : findings_.probes) {
        for (const Reading reading : probe->read(time)) {
            Channel& channel = channels_.at(readings.size());
            const bool is_wild = reading && !is_plausible(channel.signal.kind, *reading);
            channel.rejected += is_wild ? 1 : 0;
            readings.push_back(is_wild ? std::nullopt : reading);
        }
    }
    return readings;
}

}  // namespace soctwin::bridge
