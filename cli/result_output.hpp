#pragma once

#include <cmath>

#include "common/console/program.hpp"
#include "common/text/quantity_text.hpp"
#include "sim/engine/result.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin::cli {

/// One terminal screen.
std::string result_summary(const Scenario& scenario, const Result& result);
Json result_json(const Scenario& scenario, const Result& result);

/// In base units, or NaN, which JSON writes as null.
template <typename Q>
double or_nan(const std::optional<Q>& quantity) {
    return quantity ? quantity->value() : NAN;
}

/// With its unit, or "unknown" for NaN.
std::string figure_text(double figure, Dimension dimension, int digits = 4);

/// A change such as "+2.5 %", or "unknown" for NaN.
std::string change_text(double fraction);

/// A line that names the devices which state no power, if there are any.
std::string unknown_power_text(const Platform& platform);

}  // namespace soctwin::cli
