#include "calibration/compare/power_delay.hpp"

#include <algorithm>
#include <cmath>

namespace soctwin {
namespace {

constexpr Seconds longest_delay{1.5};
constexpr int most_trials = 60;
/// Below this, the power does not follow the load well enough to show a delay.
constexpr double least_correlation = 0.3;

/// Changes are taken over two steps, because jitter in the time stamps can hide a change over one.
double correlation_of_changes(const Series& a, const Series& b) {
    double ab = 0;
    double aa = 0;
    double bb = 0;
    for (std::size_t i = 2; i < a.size(); ++i) {
        const double change_a = a[i] - a[i - 2];
        const double change_b = b[i] - b[i - 2];
        ab += change_a * change_b;
        aa += change_a * change_a;
        bb += change_b * change_b;
    }
    return aa * bb > 0 ? ab / std::sqrt(aa * bb) : 0;
}

Series switching_of(const Clock& clock, const RailTimeline& rail) {
    Series switching = rail.busy_cores;
    for (std::size_t step = 0; step < switching.size(); ++step) {
        switching[step] *= std::pow(rail.voltage_v[step], 2) * clock.points[rail.point[step]].frequency.value();
    }
    return switching;
}

}  // namespace

std::optional<Seconds> find_power_delay(const Platform& platform, const Trace& trace, const Timeline& line) {
    const Channel* power = nullptr;
    ClockId chosen;
    for (const ClockId i : line.rails.ids()) {
        const Channel* candidate = trace.find(ChannelKind::power, platform.clocks[i].name);
        if (candidate == nullptr || line.rails[i].busy_cores.empty()) continue;
        if (power != nullptr && mean_of(candidate->value) <= mean_of(power->value)) continue;
        power = candidate;
        chosen = i;
    }
    const Seconds step = usual_step(line.time_s);
    if (power == nullptr || step == Seconds{}) return std::nullopt;

    const Series switching = switching_of(platform.clocks[chosen], line.rails[chosen]);
    const Seconds spacing = std::max(step / 4, longest_delay / most_trials);
    std::optional<Seconds> best;
    double best_correlation = least_correlation;
    for (Seconds delay; delay <= longest_delay; delay += spacing) {
        const double correlation = correlation_of_changes(means_until(*power, line.time_s, delay), switching);
        if (correlation <= best_correlation) continue;
        best_correlation = correlation;
        best = delay;
    }
    return best;
}

}  // namespace soctwin
