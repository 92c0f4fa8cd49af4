#pragma once

#include "sim/optimize/optimizer.hpp"

namespace soctwin {

/// What `optimize` chooses. Throws a RunError if no setting finishes.
Choice best_setting(const Scenario& scenario, Objective objective, const SearchSpace& space);

double chosen_clock_mhz(const Platform& platform, const Choice& choice, DeviceId device);

}  // namespace soctwin
