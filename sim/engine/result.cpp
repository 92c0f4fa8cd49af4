#include "sim/engine/result.hpp"

#include <algorithm>
#include <stdexcept>

#include "common/quantile.hpp"

namespace soctwin {
namespace {

template <typename Named>
const Named& named(const std::vector<Named>& all, std::string_view name) {
    for (const Named& each : all) {
        if (each.name == name) return each;
    }
    throw std::out_of_range{"the result has nothing named " + std::string{name}};
}

}  // namespace

Seconds ApplicationResult::latency_percentile(double share) const {
    if (frames.empty()) return {};
    std::vector<Seconds> latencies(frames.size());
    for (std::size_t i = 0; i < frames.size(); ++i) latencies[i] = frames[i].latency;
    return quantile(std::move(latencies), share);
}

std::optional<Seconds> Result::whole_time() const { return is_finished() ? std::optional{time} : std::nullopt; }

std::optional<Joules> Result::whole_energy() const {
    const auto is_counted = [](const DeviceResult& each) { return each.has_power || each.kind == DeviceKind::memory; };
    const bool is_whole = is_finished() && std::all_of(devices.begin(), devices.end(), is_counted);
    return is_whole ? std::optional{energy} : std::nullopt;
}

std::optional<Joules> Result::whole_energy(const DeviceResult& device) const {
    return is_finished() && device.has_power ? std::optional{device.energy} : std::nullopt;
}

std::optional<Joules> Result::whole_energy(const RailResult& rail) const {
    return is_finished() && rail.has_power ? std::optional{rail.energy} : std::nullopt;
}

std::optional<Celsius> Result::peak() const {
    std::optional<Celsius> hottest;
    for (const SensorResult& each : sensors) hottest = std::max(hottest.value_or(each.peak), each.peak);
    return hottest;
}

const DeviceResult& Result::device(std::string_view name) const { return named(devices, name); }

const SensorResult& Result::sensor(std::string_view name) const { return named(sensors, name); }

}  // namespace soctwin
