#pragma once

#include "common/console/program.hpp"
#include "sim/result.hpp"
#include "sim/scenario.hpp"

namespace soctwin::cli {

/// One terminal screen.
std::string result_summary(const Scenario& scenario, const Result& result);
Json result_json(const Scenario& scenario, const Result& result);

}  // namespace soctwin::cli
