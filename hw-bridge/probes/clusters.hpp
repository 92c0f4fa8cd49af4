#pragma once

#include "hw-bridge/probes/board.hpp"

namespace soctwin::bridge {

/// The `declared` clusters with their cpufreq folders. If none is declared, the cores grouped by
/// cpufreq policy and named by their top clock: "cpu", or "little", "mid" and "big".
std::vector<Cluster> find_clusters(const fs::path& root, std::vector<Cluster> declared);

/// The lines of /proc/stat for the cores that are online: each core's ticks, by state.
std::map<int, std::vector<double>> read_core_ticks(const fs::path& root);

}  // namespace soctwin::bridge
