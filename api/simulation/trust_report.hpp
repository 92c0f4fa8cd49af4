#pragma once

#include "api/json.hpp"
#include "api/simulation/scenario_source.hpp"
#include "sim/uncertainty/trust.hpp"
#include "sim/uncertainty/uncertainty.hpp"

namespace soctwin::api {

/// What a result rests on.
struct ResultProvenance {
    /// Its basis and expected error, and what lies outside the calibration.
    Trust trust;
    /// The assumed, fitted and published numbers of the parts that the run used.
    std::vector<StatedParameter> parameters;
};

ResultProvenance provenance_of(const LoadedScenario& loaded, const Result& result);

/// How often to draw the fitted numbers around their values.
struct Draws {
    /// 0 if no intervals are wanted, and otherwise from `least_draws` to `most_draws`.
    std::size_t count = 0;
    std::uint64_t seed = default_seed;
};

/// Throws an InputError if the count is out of range, or if the scenario has nothing to draw.
void check_draws(std::size_t count, const yaml::Node& document);

/// How a result varies with the errors of the fitted numbers.
struct DrawnUncertainty {
    Draws draws;
    /// The keys of the numbers that were drawn.
    std::vector<std::string> parameters;
    /// One for each draw.
    std::vector<Score> scores;
    Spread spread;
    /// The assumed numbers, which have no error to draw from, by how much they matter.
    std::vector<Leverage> leverage;
};

/// How far to trust one result.
struct TrustReport {
    ResultProvenance provenance;
    /// Absent without draws.
    std::optional<DrawnUncertainty> uncertainty;
};

TrustReport report_trust(const LoadedScenario& loaded, const Result& result, Draws draws, Listener& listener);

/// Adds the intervals and `trust` to a result's JSON, and `uncertainty` if there were draws.
void add_trust_json(const TrustReport& report, Json& json);
Json interval_json(const Interval& interval);

}  // namespace soctwin::api
