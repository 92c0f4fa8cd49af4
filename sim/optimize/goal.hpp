#pragma once

#include <algorithm>
#include <optional>

#include "sim/uncertainty/score.hpp"

namespace soctwin {

/// What a search minimises, and within which limits.
struct Goal {
    Objective objective = Objective::time;
    /// On the hottest sensor's reading.
    std::optional<Celsius> peak = {};
    /// On the mean over the run.
    std::optional<Watts> power = {};
    /// With a duration, on the time of an iteration at the sustained rate.
    std::optional<Seconds> deadline = {};
    FrameLimits frames = {};
    /// On the readings of those sensors.
    std::map<std::string, Celsius> sensor_peaks = {};

    /// An overshoot of the peak counts as a fraction of this.
    static constexpr double whole_range_k = 100;

    bool has_limits() const { return peak || power || deadline || frames.any() || !sensor_peaks.empty(); }

    /// 0 within the limits; otherwise the sum of the overshoots, as fractions.
    double excess(const Score& score) const {
        double sum = frames.excess(score);
        if (peak && score.peak_c > peak->value()) sum += (score.peak_c - peak->value()) / whole_range_k;
        for (const auto& [sensor, limit] : sensor_peaks) {
            if (score.sensors) sum += std::max(0.0, score.sensors->at(sensor).peak_c - limit.value()) / whole_range_k;
        }
        if (power) sum += std::max(0.0, std::log(score.energy_j / score.time_s / power->value()));
        if (deadline)
            sum += std::max(0.0, std::log((std::isnan(score.sustained_hz) ? score.time_s : 1 / score.sustained_hz) /
                                          deadline->value()));
        return sum;
    }

    bool is_met_by(const Score& score) const { return score.is_ok() && excess(score) == 0; }

    /// Lower is better. Within the limits it is the cost's logarithm, and energy breaks ties. Runs that miss
    /// deadlines rank behind those, the fewest first, and then the runs outside the limits, the nearest first.
    double rank(const Score& score) const {
        if (!score.is_ok() || score.iterations == 0) return HUGE_VAL;
        // These lie beyond any cost's logarithm, and far enough apart for any count of misses.
        constexpr double late = 400;
        constexpr double outside = 1000;
        constexpr double weight_of_misses = 20;
        // Small enough to matter only between runs that are otherwise equal, or equally far outside the limits.
        constexpr double tie_break = 1e-7;
        constexpr double weight_outside = 1e-4;
        constexpr double least_figure = 1e-100;
        const auto log_of = [&](double figure) {
            return std::isnan(figure) ? 0 : std::log(std::fmax(figure, least_figure));
        };
        const double log_cost = log_of(score.cost(objective)) + tie_break * log_of(score.cost(Objective::energy));
        if (const double over = excess(score); over > 0) return outside + over + weight_outside * log_cost;
        const double misses = frames.unwanted_misses(score);
        return misses > 0 ? late + weight_of_misses * std::log1p(misses) + tie_break * log_cost : log_cost;
    }
};

}  // namespace soctwin
