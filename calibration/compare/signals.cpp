#include "calibration/compare/signals.hpp"

#include <cmath>

#include "calibration/logs/statistics.hpp"

namespace soctwin {
namespace {

/// Sums of time stamps round, and a sample that is late by this much is still the same instant.
constexpr double same_instant_s = 1e-7;

}  // namespace

Series held_at(const Channel& level, const Series& time_s) {
    Series values;
    values.reserve(time_s.size());
    std::size_t at = 0;
    for (const double time : time_s) {
        while (at + 1 < level.time_s.size() && level.time_s[at + 1] <= time + same_instant_s) ++at;
        values.push_back(level.value[at]);
    }
    return values;
}

Series nearest_at(const Channel& level, const Series& time_s, Seconds reach) {
    Series values;
    values.reserve(time_s.size());
    std::size_t at = 0;
    for (const double time : time_s) {
        const auto distance = [&](std::size_t sample) { return std::abs(level.time_s[sample] - time); };
        while (at + 1 < level.time_s.size() && distance(at + 1) <= distance(at)) ++at;
        values.push_back(distance(at) <= reach.value() ? level.value[at] : NAN);
    }
    return values;
}

Series means_until(const Channel& rate, const Series& time_s, Seconds delay) {
    Series means;
    means.reserve(time_s.size());
    const std::size_t last = rate.time_s.size() - 1;
    std::size_t at = 0;
    double from = time_s.empty() ? 0 : time_s.front() + delay.value();
    for (const double time : time_s) {
        const double to = time + delay.value();
        const double length = to - from;
        double amount = 0;
        for (; at < last && rate.time_s[at] < to - same_instant_s; ++at) {
            if (rate.time_s[at] <= from) continue;
            amount += rate.value[at] * (rate.time_s[at] - from);
            from = rate.time_s[at];
        }
        means.push_back(length > 0 ? (amount + rate.value[at] * (to - from)) / length : rate.value[at]);
        from = to;
    }
    return means;
}

Series without_gaps(Series values) {
    const auto first = std::find_if(values.begin(), values.end(), [](double value) { return !std::isnan(value); });
    if (first == values.end()) return {};
    double latest = *first;
    for (double& value : values) {
        if (!std::isnan(value)) latest = value;
        value = latest;
    }
    return values;
}

double robust_deviation(const Series& values) {
    // A normal distribution has these quantiles one standard deviation either side of its mean.
    return (quantile(values, 0.84) - quantile(values, 0.16)) / 2;
}

Seconds usual_step(const Series& time_s) { return time_s.size() < 2 ? Seconds{} : logs::median_step(time_s); }

double mean_of(const Series& values) {
    return values.empty() ? 0 : std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

}  // namespace soctwin
