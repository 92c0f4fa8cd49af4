#pragma once

#include "common/console/command_line.hpp"
#include "common/yaml/node.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin::cli {

/// SCENARIO, the flags that change it, then `own`.
std::vector<Option> with_scenario_options(const std::vector<Option>& own);

struct LoadedScenario {
    yaml::Node document;
    Scenario scenario;
};

/// Refuses a setting that would have no effect, and prints what the user should know before trusting the result.
LoadedScenario load_scenario(const Arguments& arguments);

/// The same for a command that goes on to vary the scenario, and that looks for such settings in what it runs.
LoadedScenario load_base_scenario(const Arguments& arguments);

}  // namespace soctwin::cli
