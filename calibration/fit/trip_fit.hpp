#pragma once

#include <set>

#include "calibration/compare/timeline.hpp"
#include "calibration/fit/fitted_value.hpp"

namespace soctwin {

/// Finds where the logs throttle: a loaded clock that falls again and again at one temperature, near the hottest
/// that they reach. It fits the coolest trip on that clock. If there is none, it adds a zone to `document`, which
/// is whole once the values are written to it.
/// A trip at one of the `stated` temperatures is known better than any log shows it, and stays.
FittedValues fit_trips(const Platform& platform, yaml::Node& document, const std::vector<Timeline>& lines,
                       const std::set<Celsius>& stated);

}  // namespace soctwin
