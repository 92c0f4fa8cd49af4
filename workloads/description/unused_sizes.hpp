#pragma once

#include "common/yaml/reader.hpp"

namespace soctwin {

/// Throws an InputError for a size that is laid over a workload and that none of its formulas uses. It is misspelt, and
/// the workload would run at its old size.
void refuse_unused_sizes(const yaml::Fields& workload);

}  // namespace soctwin
