#pragma once

#include "common/console/command_line.hpp"
#include "common/overrides.hpp"

namespace soctwin {

/// The flags that every command taking a scenario has.
std::vector<Option> scenario_options();

/// What those flags ask for, in the order of `scenario_options`. Throws an InputError if one would undo another.
Overrides read_overrides(const Arguments& arguments);

}  // namespace soctwin
