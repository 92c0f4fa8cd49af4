#pragma once

#include "cli/scenario_arguments.hpp"
#include "common/console/program.hpp"
#include "sim/uncertainty/trust.hpp"
#include "sim/uncertainty/uncertainty.hpp"

namespace soctwin::cli {

Option uncertainty_option();
Option seed_option();

/// What --uncertainty and --seed ask for.
struct Draws {
    /// 0 if no intervals are wanted.
    std::size_t count = 0;
    std::uint64_t seed = 1;
};

/// Throws an InputError if intervals are wanted and the scenario has nothing to draw.
Draws read_draws(const Arguments& arguments, const yaml::Node& document);

/// How sure one result is.
class TrustReport {
public:
    TrustReport(const LoadedScenario& loaded, const Result& result, Draws draws);

    const std::vector<Score>& drawn() const { return drawn_; }
    /// Lines to put under the result.
    std::string text() const;
    /// Adds `trust`, and `uncertainty` if there were draws.
    void add_to(Json& json) const;

private:
    Trust trust_;
    Draws draws_;
    std::vector<std::string> uncertain_;
    std::vector<Score> drawn_;
    std::vector<Leverage> leverage_;
};

/// "12 assumed numbers (big 7, thermal 5)".
std::string assumed_text(const std::vector<std::string>& keys);
Json interval_json(const Interval& interval);

}  // namespace soctwin::cli
