#pragma once

#include <map>

#include "sim/scenario/scenario.hpp"

namespace soctwin {

/// What a user can choose on a given board: the clocks and the split.
struct Setting {
    /// Per clock.
    std::vector<std::size_t> points;
    /// Per processor. If empty, the scenario's own split stands.
    std::vector<double> shares = {};
    std::map<std::string, std::vector<double>> kernel_shares = {};
};

inline void apply(const Setting& setting, Scenario& scenario) {
    scenario.conditions.requested_points = setting.points;
    if (setting.shares.empty()) return;
    scenario.split = {SplitMethod::shares, setting.shares};
    scenario.kernel_shares = setting.kernel_shares;
}

/// Rounds shares to what a command line shows, four decimals, keeping their sum at 1.
void round_shares(std::vector<double>& shares);

/// What a search may change.
struct SearchSpace {
    /// The processors that may get work, and whose clocks may change.
    std::vector<std::size_t> devices;
    /// Clocks that stay as the scenario has them.
    std::vector<std::size_t> pinned_clocks = {};
    bool keeps_split = false;
    bool splits_each_kernel = false;

    /// The clocks that may change, each once.
    std::vector<std::size_t> clocks(const Platform& platform) const;
};

}  // namespace soctwin
