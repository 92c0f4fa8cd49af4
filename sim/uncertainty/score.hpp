#pragma once

#include <array>
#include <cmath>
#include <memory>
#include <string_view>

#include "common/units.hpp"
#include "include/soctwin/result.hpp"

namespace soctwin {

enum class Objective { time, energy, edp, ed2p, latency, sustained, throughput };

/// Those that apply to every workload. Only a task graph has a latency, and only a run with a duration a sustained
/// rate.
inline constexpr std::array<Objective, 4> all_objectives{Objective::time, Objective::energy, Objective::edp,
                                                         Objective::ed2p};

inline std::string_view name_of(Objective objective) {
    constexpr std::array<std::string_view, 7> names{"time",    "energy",    "edp",       "ed2p",
                                                    "latency", "sustained", "throughput"};
    return names.at(static_cast<std::size_t>(objective));
}

/// The share of frames that the latency of a score covers.
inline constexpr double scored_percentile = 0.99;

/// The figures by which runs are compared. One that is unknown is NaN: all of them for a run that did not finish, the
/// peak with no sensor, the energy with no power model, the next two with no frames or no deadline, and the
/// sustained rate with no duration.
struct Score {
    double time_s = NAN;
    double energy_j = NAN;
    double peak_c = NAN;
    double latency_s = NAN;
    double missed_deadlines = NAN;
    /// Over the last tenth of a run with a duration.
    double sustained_hz = NAN;
    /// How many times the work was done. Runs of one duration are compared by their time and energy for each.
    double iterations = 1;
    /// For limits that name a sensor. Null where there can be none.
    std::shared_ptr<const std::map<std::string, SensorResult>> sensors = {};

    bool is_ok() const { return !std::isnan(time_s); }

    /// Lower is better; infinite for a run that did not finish, and NaN if the figure is unknown.
    double cost(Objective objective) const {
        if (!is_ok() || iterations == 0) return HUGE_VAL;
        const double each_s = time_s / iterations;
        if (objective == Objective::time) return each_s;
        if (objective == Objective::energy) return energy_j / iterations;
        if (objective == Objective::latency) return std::isnan(latency_s) ? each_s : latency_s;
        if (objective == Objective::sustained) return 1 / sustained_hz;
        if (objective == Objective::throughput) return std::isnan(sustained_hz) ? each_s : 1 / sustained_hz;
        return energy_j / iterations * each_s * (objective == Objective::ed2p ? each_s : 1);
    }

    /// From `Sustained`, whose rates are NaN if no iteration ended.
    void set_rates(double last_hz, double mean_hz) {
        sustained_hz = std::fmax(last_hz, 0.0);
        iterations = std::fmax(mean_hz, 0.0) * time_s;
    }
};

Score score_of(const Result& result);

/// The worst among the applications that have a deadline, or among all if none has. NaN without frames.
double worst_latency_s(const Result& result, double percentile);

/// What is asked of a task graph's frames.
struct FrameLimits {
    std::optional<Seconds> latency = {};
    /// Without it, a run that misses fewer deadlines is better than one that misses more, whatever else it costs.
    std::optional<std::size_t> misses = {};

    bool any() const { return latency || misses; }
    /// 0 within the limits that were given; otherwise the sum of the overshoots, as fractions.
    double excess(const Score& score) const;
    /// The misses that count against a run, although they break no limit.
    double unwanted_misses(const Score& score) const;
    /// Runs compete on their cost only where this is equal. Lower is better.
    std::pair<double, double> lateness(const Score& score) const { return {excess(score), unwanted_misses(score)}; }
};

/// Of the finished runs among `candidates`, those that are least late.
std::vector<std::size_t> most_punctual(const std::vector<Score>& scores, std::vector<std::size_t> candidates,
                                       const FrameLimits& limits = {});

/// The first of `candidates` with the least cost; absent if the cost of none is known.
std::optional<std::size_t> cheapest(const std::vector<Score>& scores, const std::vector<std::size_t>& candidates,
                                    Objective objective);

}  // namespace soctwin
