#include <fmt/core.h>

#include <cmath>

#include "calibration/fit/power_fit.hpp"
#include "common/quantile.hpp"

namespace soctwin {
namespace {

constexpr std::size_t least_samples = 10;
constexpr Volts same_voltage{0.002};

Series voltages_at(const std::vector<Timeline>& lines, ClockId clock, std::size_t point) {
    Series voltages_v;
    for (const Timeline& line : lines) {
        const RailTimeline& rail = line.rails[clock];
        if (!rail.has_clock || !rail.has_voltage) continue;
        for (std::size_t step = 0; step < line.steps(); ++step) {
            if (rail.point[step] == point) voltages_v.push_back(rail.voltage_v[step]);
        }
    }
    return voltages_v;
}

}  // namespace

FittedValues fit_voltages(Platform& platform, const yaml::Node& document, const std::vector<Timeline>& lines,
                          const FitScope& scope) {
    FittedValues values;
    for (const ClockId id : platform.clocks.ids()) {
        Clock& clock = platform.clocks[id];
        const std::string key = "devices." + clock.name + ".operating_points";
        // A device that is `like` another takes that one's points.
        if (!scope.includes(key) || yaml::find_path(document, key) == nullptr) continue;
        // A file lists its points in any order.
        const std::vector<yaml::Node>& written = yaml::find_path(document, key)->children;
        for (std::size_t item = 0; item < written.size(); ++item) {
            const auto frequency = parse<Hertz>(written[item].children.front().text);
            std::size_t point = 0;
            while (clock.points[point].frequency < frequency) ++point;
            const Series voltages_v = voltages_at(lines, id, point);
            if (voltages_v.size() < least_samples) continue;
            const Volts median{quantile(voltages_v, 0.5)};
            if (std::abs((median - clock.points[point].voltage).value()) < same_voltage.value()) continue;
            clock.points[point].voltage = median;
            values.push_back(determined(fmt::format("{}.{}.1", key, item), Dimension::voltage, median.value(),
                                        robust_deviation(voltages_v)));
        }
    }
    return values;
}

}  // namespace soctwin
