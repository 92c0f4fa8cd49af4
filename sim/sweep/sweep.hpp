#pragma once

#include "sim/sweep/journal.hpp"
#include "sim/sweep/point_reader.hpp"
#include "sim/sweep/workers.hpp"

namespace soctwin {

/// Simulates one point. Whatever goes wrong is in the row.
SweepRow run_point(PointReader& reader, const std::vector<Level>& levels);

/// How a plan's points are performed; the caller says which, and what collects them. The plan must outlive it.
Tasks sweep_tasks(const SweepPlan& plan);

}  // namespace soctwin
