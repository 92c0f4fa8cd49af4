#pragma once

#include <cmath>

#include "api/json.hpp"
#include "include/soctwin/result.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin::api {

Json result_json(const soctwin::Scenario& scenario, const Result& result);

/// A whole number, or null for NaN.
Json count_json(double count);

/// Adds the key `sustained`, if the run had a duration.
void add_sustained(Json& json, const std::optional<Sustained>& rates);

}  // namespace soctwin::api
