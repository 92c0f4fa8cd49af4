#pragma once

#include <string>
#include <vector>

namespace soctwin {

/// The clusters of one chip may be binned a few per cent apart, so capacities within this factor count as equal.
inline constexpr double same_capacity = 1.05;

/// The names that the bridge and the importer give to CPU clusters of these capacities, which are work per cycle times
/// the top clock. Clusters that are all alike are "cpu". Otherwise the slowest is "little", the fastest "big", and any
/// between "mid". A later one of the same name gets a letter: "big-b".
std::vector<std::string> cluster_names(const std::vector<double>& capacities);

}  // namespace soctwin
