#include "calibration/compare/score.hpp"

#include <algorithm>
#include <cmath>

#include "calibration/compare/signals.hpp"
#include "common/text/strings.hpp"
#include "common/trace/channel_names.hpp"

namespace soctwin {
namespace {

/// The two sides at the same times.
struct Pair {
    Series time_s;
    Series measured;
    Series simulated;
};

Pair pair_up(const Channel& measured, const Channel& simulated, Seconds delay) {
    constexpr double rounding_s = 1e-6;
    Pair pair;
    for (std::size_t i = 0; i < measured.time_s.size(); ++i) {
        const double time = measured.time_s[i] - delay.value();
        if (time < simulated.time_s.front() - rounding_s || time > simulated.time_s.back() + rounding_s) continue;
        pair.time_s.push_back(time);
        pair.measured.push_back(measured.value[i]);
    }
    pair.simulated = measured.kind == ChannelKind::power ? means_until(simulated, pair.time_s)
                                                         : nearest_at(simulated, pair.time_s, Seconds{INFINITY});
    return pair;
}

/// A measured zero has no relative error, and is left out.
double mape_of(const Pair& pair) {
    Series errors;
    for (std::size_t i = 0; i < pair.measured.size(); ++i) {
        if (pair.measured[i] > 0) errors.push_back(std::abs(pair.simulated[i] / pair.measured[i] - 1));
    }
    return mean_of(errors);
}

SensorScore score_sensor(const std::string& name, const Pair& pair) {
    Series squares;
    for (std::size_t i = 0; i < pair.measured.size(); ++i) {
        squares.push_back(std::pow(pair.simulated[i] - pair.measured[i], 2));
    }
    return {name, Celsius{mean_of(pair.measured)}, Celsius{mean_of(pair.simulated)},
            Kelvin{std::sqrt(mean_of(squares))}, Kelvin{std::sqrt(*std::max_element(squares.begin(), squares.end()))}};
}

Watts mean_power(const Series& time_s, const Series& power_w) {
    double energy_j = 0;
    for (std::size_t i = 1; i < time_s.size(); ++i) energy_j += power_w[i] * (time_s[i] - time_s[i - 1]);
    return Watts{time_s.size() > 1 ? energy_j / (time_s.back() - time_s.front()) : power_w.front()};
}

}  // namespace

Kelvin Scores::mean_rmse() const {
    Kelvin mean;
    for (const SensorScore& sensor : sensors) mean += sensor.rmse / static_cast<double>(sensors.size());
    return mean;
}

Scores score(const Trace& measured, const Trace& simulated, Seconds power_delay) {
    Scores scores;
    for (const Channel& channel : measured.channels) {
        const Channel* other = simulated.find(channel.kind, channel.name);
        if (other == nullptr || other->time_s.empty() || ends_with(channel.name, requested_suffix)) continue;
        const Pair pair = pair_up(channel, *other, channel.kind == ChannelKind::power ? power_delay : Seconds{});
        if (pair.time_s.empty()) continue;
        if (channel.kind == ChannelKind::temperature) {
            scores.sensors.push_back(score_sensor(channel.name, pair));
        } else if (channel.kind == ChannelKind::frequency) {
            scores.clocks.push_back(
                {channel.name, megahertz(mean_of(pair.measured)), megahertz(mean_of(pair.simulated)), mape_of(pair)});
        } else if (channel.kind == ChannelKind::power) {
            const Watts real = mean_power(pair.time_s, pair.measured);
            const Watts twin = mean_power(pair.time_s, pair.simulated);
            if (real > Watts{}) scores.rails.push_back({channel.name, real, twin, mape_of(pair), twin / real - 1});
        } else {
            continue;
        }
        Channel& residual =
            scores.residuals.emplace_back(Channel{channel.kind, channel.name, pair.time_s, pair.simulated});
        for (std::size_t i = 0; i < residual.value.size(); ++i) residual.value[i] -= pair.measured[i];
    }
    return scores;
}

}  // namespace soctwin
