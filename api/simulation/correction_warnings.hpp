#pragma once

#include "api/listener.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin::api {

/// Warns of each of the workload's corrections that is left out of the run, or that may belong to another board.
void warn_about_corrections(const soctwin::Scenario& scenario, Listener& listener);

}  // namespace soctwin::api
