#include "sim/result.hpp"

#include <stdexcept>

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

std::optional<Celsius> Result::peak() const {
    std::optional<Celsius> hottest;
    for (const SensorResult& each : sensors) hottest = std::max(hottest.value_or(each.peak), each.peak);
    return hottest;
}

const DeviceResult& Result::device(std::string_view name) const { return named(devices, name); }

const SensorResult& Result::sensor(std::string_view name) const { return named(sensors, name); }

}  // namespace soctwin
