#pragma once

#include "calibration/compare/score.hpp"
#include "common/console/program.hpp"

namespace soctwin::cli {

/// The keys `sensors`, `rails` and `clocks` of `compare --json`.
Json scores_json(const Scores& scores);

/// The traces of a report's comparison: `measured`, `simulated` and `residual`. `share` is their part of the page.
Json comparison_traces(const Trace& measured, const Trace& simulated, const Scores& scores, double share = 1);

}  // namespace soctwin::cli
