#include "calibration/fit/benchmark_figures.hpp"

#include <algorithm>
#include <cmath>

#include "calibration/compare/attributes.hpp"
#include "calibration/compare/signals.hpp"
#include "common/text/strings.hpp"

namespace soctwin {

Hertz clock_during(const Clock& clock, const BoardLog& log) {
    const Channel* logged = log.trace.find(ChannelKind::frequency, clock.name);
    const auto set = number_attribute(log.trace, "frequency_mhz." + clock.name, log.name);
    if (logged == nullptr) return set > 0.0 ? megahertz(*set) : clock.points.back().frequency;
    const double start_s = number_attribute(log.trace, "start_s", log.name).value_or(0);
    const double time_s = number_attribute(log.trace, "time_s", log.name).value_or(log.trace.duration().value());
    constexpr int looks = 100;
    Series times_s;
    for (int look = 0; look < looks; ++look) times_s.push_back(start_s + time_s * (look + 0.5) / looks);
    return std::clamp(megahertz(mean_of(held_at(*logged, times_s))), clock.points.front().frequency,
                      clock.points.back().frequency);
}

std::vector<DeviceFigure> figures_of(const Platform& platform, const BoardLog& log, const std::string& figure,
                                     const std::string& prefix) {
    std::vector<DeviceFigure> figures;
    for (const DeviceId id : log.has_results() ? platform.processors : std::vector<DeviceId>{}) {
        const Device& device = platform.devices[id];
        const auto stated = [&](const std::string& name) {
            return number_attribute(log.trace, name + "." + device.name, log.name);
        };
        double measured = stated(prefix + figure).value_or(0);
        if (measured <= 0) continue;
        const auto busy_s = stated("busy_s");
        const auto time_s = number_attribute(log.trace, "time_s", log.name);
        if (ends_with(figure, "_per_s") && prefix.empty() && busy_s > 0.0 && time_s > busy_s)
            measured *= *time_s / *busy_s;
        const double threads = stated(prefix + "threads").value_or(static_cast<double>(device.cores));
        figures.push_back({id, clock_during(platform.clocks[device.clock], log), std::max(threads, 1.0), measured});
    }
    return figures;
}

Bytes working_set_of(const BoardLog& log) {
    return Bytes{number_attribute(log.trace, "working_set_bytes", log.name).value_or(INFINITY)};
}

}  // namespace soctwin
