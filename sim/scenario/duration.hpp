#pragma once

#include "common/yaml/reader.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin {

/// The keys `duration` and `sustained_of`, once the workload and the time limit are read.
void read_duration(const yaml::Fields& fields, Scenario& scenario);

}  // namespace soctwin
