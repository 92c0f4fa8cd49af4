#pragma once

#include <functional>

#include "common/yaml/reader.hpp"
#include "workloads/description/workload.hpp"

namespace soctwin {

/// Reads the launch of that index again, with another `global`.
using RangeReader = std::function<Launch(std::size_t, const yaml::Value&)>;

/// Sets the workload's `host_program` from its `commands`. A command that changes a launch's range or buffers adds a
/// launch.
void read_commands(const yaml::Fields& document, const RangeReader& with_range, Workload& workload);

}  // namespace soctwin
