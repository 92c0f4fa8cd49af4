#pragma once

#include "hw-bridge/probes/board.hpp"

namespace soctwin::bridge {

/// The `declared` clusters with their cpufreq folders. If none is declared, the cores grouped by
/// cpufreq policy and named by their capacity, slowest first. One that is offline has no folders.
std::vector<Cluster> find_clusters(const fs::path& root, std::vector<Cluster> declared);

/// Those of its cores that are online and that this process may use.
CpuList online_cpus(const Board& board, const Cluster& cluster);

fs::path core_folder(const fs::path& root, int cpu);

/// The lines of /proc/stat for the cores that are online: each core's ticks, by state.
std::map<int, std::vector<double>> read_core_ticks(const fs::path& root);

}  // namespace soctwin::bridge
