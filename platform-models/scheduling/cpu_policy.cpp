#include "platform-models/scheduling/cpu_policy.hpp"

#include "common/cluster_names.hpp"
#include "platform-models/description/cpu_cores.hpp"
#include "platform-models/scheduling/eas.hpp"

namespace soctwin {

std::vector<std::string> cpu_policy_names() { return {"cfs", "eas"}; }

bool has_unequal_cpus(const Platform& platform) {
    const std::vector<DeviceId> clusters = cpu_clusters(platform);
    return std::any_of(clusters.begin(), clusters.end(),
                       [&](DeviceId id) { return same_capacity * full_capacity(platform, id) < 1; });
}

std::unique_ptr<CpuPolicy> make_cpu_policy(const std::string& name, const Platform& platform,
                                           const LinuxKernel& kernel) {
    if (name == "eas" && has_unequal_cpus(platform)) return std::make_unique<Eas>(EnergyModel{platform}, kernel.tick);
    return std::make_unique<Cfs>(kernel.tick);
}

}  // namespace soctwin
