#include "sim/optimize/setting.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace soctwin {

void round_shares(Shares& shares) {
    constexpr double parts = 10'000;
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    double so_far = 0;
    double dealt = 0;
    for (double& share : shares) {
        so_far += share;
        const double end = std::round(so_far / sum * parts);
        share = (end - dealt) / parts;
        dealt = end;
    }
}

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
