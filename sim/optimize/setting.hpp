#pragma once

#include <map>

#include "sim/runtime/share_search.hpp"

namespace soctwin {

/// What a user can choose on a given board: the clocks and the split.
struct Setting {
    ClockPoints points;
    /// If empty, the scenario's own split stands.
    Shares shares = {};
    std::map<std::string, Shares> kernel_shares = {};
};

inline void apply(const Setting& setting, Scenario& scenario) {
    scenario.conditions.requested_points = setting.points;
    if (setting.shares.empty()) return;
    scenario.split = {SplitMethod::shares, setting.shares};
    scenario.kernel_shares = setting.kernel_shares;
}

/// What a search may change.
struct SearchSpace {
    /// The processors that may get work, and whose clocks may change.
    DeviceSet devices;
    /// Clocks that stay as the scenario has them.
    std::vector<ClockId> pinned_clocks = {};
    bool keeps_split = false;
    bool splits_each_kernel = false;
    /// The clusters that threads may use. Their clocks may change too.
    DeviceSet thread_clusters = {};

    /// Those of both sets, in order.
    DeviceSet clocked_devices() const;
    /// The clocks that may change, each once.
    std::vector<ClockId> clocks(const Platform& platform) const;
};

}  // namespace soctwin
