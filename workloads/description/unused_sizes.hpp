#pragma once

#include <set>

#include "common/yaml/reader.hpp"

namespace soctwin {

/// Throws an InputError for a size that is laid over a workload and that none of its formulas uses. It is misspelt, and
/// the workload would run at its old size.
void refuse_unused_sizes(const yaml::Fields& workload);

/// Every word in a workload's values. They include all the names that its formulas use.
std::set<std::string> words_in(const yaml::Node& workload);

}  // namespace soctwin
