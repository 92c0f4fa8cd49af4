#include "sim/optimize/setting.hpp"

#include <algorithm>

namespace soctwin {

std::vector<ClockId> SearchSpace::clocks(const Platform& platform) const {
    std::vector<ClockId> free;
    for (const DeviceId device : devices) {
        const ClockId clock = platform.devices[device].clock;
        const auto has = [&](const auto& list) { return std::count(list.begin(), list.end(), clock) > 0; };
        if (!has(free) && !has(pinned_clocks)) free.push_back(clock);
    }
    return free;
}

}  // namespace soctwin
