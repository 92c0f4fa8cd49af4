#pragma once

#include <string>

#include "common/text/quantity_text.hpp"
#include "include/soctwin/result.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin::cli {

/// One terminal screen.
std::string result_summary(const Scenario& scenario, const Result& result);

/// With its unit, or "unknown" for NaN.
std::string figure_text(double figure, Dimension dimension, int digits = 4);

/// A change such as "+2.5 %", or "unknown" for NaN.
std::string change_text(double fraction);

/// A line that names the devices which state no power, if there are any.
std::string unknown_power_text(const Platform& platform);

}  // namespace soctwin::cli
