#pragma once

#include "calibration/compare/timeline.hpp"

namespace soctwin {

/// A simulated trace states its scenario, and so all that drove it. This adds to `line` what no channel holds: the
/// room and the start, the fan's levels, and how much the cores switched. Any other log is left as it is.
void add_stated_inputs(const Platform& platform, const Trace& trace, const std::string& log_name, Timeline& line,
                       std::vector<std::string>& warnings);

}  // namespace soctwin
