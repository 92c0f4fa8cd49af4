#pragma once

#include "calibration/compare/score.hpp"
#include "common/console/program.hpp"

namespace soctwin::cli {

/// The share of a page's room for traces that all its overlays take together.
inline constexpr double overlays_share = 0.7;

/// The traces of a report's comparison: `measured`, `simulated` and `residual`. `share` is their part of the page.
Json comparison_traces(const Trace& measured, const Trace& simulated, const Scores& scores, double share = 1);

}  // namespace soctwin::cli
