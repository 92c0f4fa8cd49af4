#pragma once

#include "common/yaml/reader.hpp"
#include "workloads/description/workload.hpp"

namespace soctwin {

/// Gives the workload a launch for each layer of its `network`. It is defined in workloads/networks.
void read_network(const yaml::Fields& document, Workload& workload);

}  // namespace soctwin
