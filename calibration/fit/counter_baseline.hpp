#pragma once

#include <vector>

#include "calibration/logs/run_table.hpp"

namespace soctwin {

/// The plain model to compare with: V² × (each counter and the clock) + V + V × T, fitted on `train`.
/// Both tables must have the same counters.
std::vector<Watts> predict_with_baseline(const RunTable& train, const RunTable& test);

}  // namespace soctwin
