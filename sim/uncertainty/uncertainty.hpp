#pragma once

#include <cstdint>

#include "common/yaml/node.hpp"
#include "sim/uncertainty/score.hpp"

namespace soctwin {

/// One draw gives no interval.
inline constexpr std::size_t least_draws = 2;
inline constexpr std::size_t most_draws = 10'000;
inline constexpr std::uint64_t default_seed = 1;
/// An interval holds this share of the draws.
inline constexpr double interval_coverage = 0.9;

/// The keys of a scenario's fitted numbers that state a standard error.
std::vector<std::string> uncertain_parameters(const yaml::Node& document);

/// Simulates the scenario `draws` times, each of those numbers drawn on its own around its value.
/// A draw depends only on the seed, its index and the number's key, so two scenarios can be compared draw by draw.
std::vector<Score> draw_scores(const yaml::Node& document, std::size_t draws, std::uint64_t seed);

/// Its three figures are NaN if there were no values.
struct Interval {
    double low = NAN;
    double median = NAN;
    double high = NAN;
};

/// NaNs are left out.
Interval interval_of(std::vector<double> values);

struct Spread {
    Interval time_s;
    Interval energy_j;
    Interval peak_c;
    /// Draws that ran away or shut down, which the intervals leave out.
    std::size_t unfinished = 0;
    /// Of a run with a duration.
    Interval sustained_hz = {};
};

Spread spread_of(const std::vector<Score>& scores);

/// What a change of a tenth in one number does, as fractions of the result.
struct Leverage {
    std::string key;
    double time = 0;
    double energy = 0;
};

/// An assumed number has no error to draw from, so this shows which of `keys` matter. The largest comes first.
std::vector<Leverage> rank_by_leverage(const yaml::Node& document, const std::vector<std::string>& keys);

}  // namespace soctwin
