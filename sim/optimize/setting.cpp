#include "sim/optimize/setting.hpp"

#include <algorithm>
#include <set>

namespace soctwin {

DeviceSet SearchSpace::clocked_devices() const {
    if (thread_clusters.empty()) return devices;
    std::set<DeviceId> all{devices.begin(), devices.end()};
    all.insert(thread_clusters.begin(), thread_clusters.end());
    return {all.begin(), all.end()};
}

std::vector<ClockId> SearchSpace::clocks(const Platform& platform) const {
    std::vector<ClockId> free;
    for (const DeviceId device : clocked_devices()) {
        const ClockId clock = platform.devices[device].clock;
        const auto has = [&](const auto& list) { return std::count(list.begin(), list.end(), clock) > 0; };
        if (!has(free) && !has(pinned_clocks)) free.push_back(clock);
    }
    return free;
}

}  // namespace soctwin
