#pragma once

#include "api/simulation/scenario_source.hpp"
#include "common/console/command_line.hpp"

namespace soctwin::cli {

/// SCENARIO, the flags that change it, then `own`.
std::vector<Option> with_scenario_options(const std::vector<Option>& own);

/// The scenario that those options name.
api::ScenarioSource read_scenario_source(const Arguments& arguments);

}  // namespace soctwin::cli
