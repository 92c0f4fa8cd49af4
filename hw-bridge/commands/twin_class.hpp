#pragma once

#include "common/console/command_line.hpp"
#include "workloads/description/corun_class.hpp"

namespace soctwin::bridge {

/// Asks the `soctwin` beside this program for the kernels' times in the 11 splits. Unless the flags name them, it first
/// describes this machine, and records and profiles the program. Throws a RunError that says why there are none.
SplitTimes simulate_splits(const Arguments& flags, const std::vector<std::string>& devices);

}  // namespace soctwin::bridge
