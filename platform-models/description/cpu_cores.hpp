#pragma once

#include "common/yaml/reader.hpp"
#include "platform-models/description/platform.hpp"

namespace soctwin {

/// One core of a CPU cluster, as the operating system sees it.
struct LogicalCpu {
    std::string name;
    DeviceId cluster;
    /// Within the cluster.
    std::size_t index = 0;
};

/// "big0", or "cpu2.0" where the cluster's name ends in a digit.
std::string core_name(const Device& cluster, std::size_t index);

/// The cores of all CPU clusters, in the order of `Platform::processors`.
PerCore<LogicalCpu> logical_cpus(const Platform& platform);

/// Those of any of the clusters.
CoreSet cores_of(const Platform& platform, const std::vector<DeviceId>& clusters);

/// From names of clusters and of cores. "cpu" stands for all of them, unless a cluster has that name.
CoreSet read_cores(const yaml::Value& names, const Platform& platform);

std::vector<DeviceId> cpu_clusters(const Platform& platform);

/// What a core of the cluster does at its top clock, as a share of what the platform's fastest core does.
double full_capacity(const Platform& platform, DeviceId cluster);

}  // namespace soctwin
