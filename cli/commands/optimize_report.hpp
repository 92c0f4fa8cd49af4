#pragma once

#include "cli/trust_output.hpp"
#include "sim/optimize/optimizer.hpp"

namespace soctwin::cli {

/// A setting that a model chose, or that serves as a baseline.
struct Candidate {
    std::string name;
    Choice choice;
    /// What the model itself expected; absent for the twin and the baselines.
    std::optional<Score> predicted = {};
};

struct OptimizeReport {
    Scenario scenario;
    Goal goal;
    SearchSpace space;
    Arguments arguments;
    /// The clocks whose governor in the file would not hold a chosen frequency.
    std::vector<std::string> overridden_governors = {};
    /// The clocks that a typed governor holds at their lowest.
    std::vector<std::size_t> powersave_clocks = {};
    /// The first is the one that was asked for.
    std::vector<Candidate> models = {};
    std::vector<Candidate> baselines = {};
    std::size_t simulations = 0;
    /// Over the top clock, draw by draw.
    std::optional<Interval> gain_spread = {};

    const Choice& best() const { return models.front().choice; }
    /// The flags that apply a setting.
    Arguments flags(const Setting& setting) const;
    /// `program` is "soctwin simulate" or "soctwin-bridge run".
    std::string command(const std::string& program, const Setting& setting) const;
    Hertz clock_of(const Setting& setting, std::size_t device) const;
};

std::string optimize_summary(const OptimizeReport& report, const TrustReport& trust);
Json optimize_json(const OptimizeReport& report, const TrustReport& trust);

}  // namespace soctwin::cli
