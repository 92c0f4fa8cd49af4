#pragma once

#include "common/yaml/reader.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin {

/// Reads a scenario's `idle_clock`, once its start is known.
void read_idle_clocks(const yaml::Fields& fields, Scenario& scenario);

}  // namespace soctwin
