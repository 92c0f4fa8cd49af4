#pragma once

#include "common/units.hpp"

namespace soctwin::bridge {

/// The one clock of samples and kernel spans: CLOCK_MONOTONIC, which every process shares.
Seconds now();

void sleep_for(Seconds time);

}  // namespace soctwin::bridge
