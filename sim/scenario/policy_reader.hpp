#pragma once

#include "common/yaml/reader.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin {

/// Reads a scenario's `frequency`, `governor`, `tunables`, `cpu_scheduler`, `offline` and `threads`, and a `split` that
/// names a plug-in. Its platform and devices must be there.
void read_policies(const yaml::Fields& fields, Scenario& scenario);

}  // namespace soctwin
