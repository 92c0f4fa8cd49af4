#include "platform-models/description/cpu_cores.hpp"

#include <algorithm>
#include <cctype>
#include <set>

namespace soctwin {

std::string core_name(const Device& cluster, std::size_t index) {
    const bool needs_gap = std::isdigit(static_cast<unsigned char>(cluster.name.back())) != 0;
    return cluster.name + (needs_gap ? "." : "") + std::to_string(index);
}

std::vector<DeviceId> cpu_clusters(const Platform& platform) {
    std::vector<DeviceId> clusters;
    std::copy_if(platform.processors.begin(), platform.processors.end(), std::back_inserter(clusters),
                 [&](DeviceId id) { return platform.devices[id].kind() == DeviceKind::cpu; });
    return clusters;
}

PerCore<LogicalCpu> logical_cpus(const Platform& platform) {
    PerCore<LogicalCpu> cpus;
    for (const DeviceId id : cpu_clusters(platform)) {
        const Device& cluster = platform.devices[id];
        for (std::size_t index = 0; index < cluster.cores; ++index) cpus.add({core_name(cluster, index), id, index});
    }
    return cpus;
}

CoreSet cores_of(const Platform& platform, const std::vector<DeviceId>& clusters) {
    CoreSet cores;
    std::size_t first = 0;
    for (const DeviceId id : cpu_clusters(platform)) {
        const std::size_t count = platform.devices[id].cores;
        const bool is_wanted = std::count(clusters.begin(), clusters.end(), id) > 0;
        for (std::size_t index = 0; is_wanted && index < count; ++index) cores.emplace_back(first + index);
        first += count;
    }
    return cores;
}

CoreSet read_cores(const yaml::Value& names, const Platform& platform) {
    const std::vector<DeviceId> clusters = cpu_clusters(platform);
    const PerCore<LogicalCpu> cpus = logical_cpus(platform);
    std::vector<std::string> valid;
    valid.reserve(clusters.size() + cpus.size());
    for (const DeviceId id : clusters) valid.push_back(platform.devices[id].name);
    for (const LogicalCpu& cpu : cpus) valid.push_back(cpu.name);
    std::set<CoreId> chosen;
    for (const yaml::Value& name : names.one_or_more()) {
        CoreSet named;
        if (name.text() == name_of(DeviceKind::cpu) && !find_id(platform.devices, name.text())) {
            named = cores_of(platform, clusters);
        } else if (const std::size_t index = name.one_of(valid, "cluster or core"); index < clusters.size()) {
            named = cores_of(platform, {clusters[index]});
        } else {
            named = {CoreId{index - clusters.size()}};
        }
        chosen.insert(named.begin(), named.end());
    }
    return {chosen.begin(), chosen.end()};
}

double full_capacity(const Platform& platform, DeviceId cluster) {
    const std::vector<DeviceId> clusters = cpu_clusters(platform);
    const auto cpu_of = [&](DeviceId id) -> const Cpu& { return std::get<Cpu>(platform.devices[id].model); };
    const bool is_stated =
        std::all_of(clusters.begin(), clusters.end(), [&](DeviceId id) { return cpu_of(id).capacity_dmips_mhz; });
    const auto speed_of = [&](DeviceId id) {
        return (is_stated ? *cpu_of(id).capacity_dmips_mhz : cpu_of(id).core.instructions_per_cycle) *
               platform.clock_of(id).points.back().frequency;
    };
    Hertz fastest;
    for (const DeviceId id : clusters) fastest = std::max(fastest, speed_of(id));
    return speed_of(cluster) / fastest;
}

}  // namespace soctwin
