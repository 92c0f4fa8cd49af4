#pragma once

#include <map>

#include "sim/runtime/work_forecast.hpp"

namespace soctwin {

/// Each device's slowdown against its own share, through the points that runs have shown. A device that gets more work
/// has less time to cool, so near its thermal limit the curve is steep.
class SlowdownCurves {
public:
    void add(const Shares& shares, const Slowdown& slowdown) {
        if (points_.empty()) points_ = PerDevice<std::map<double, double>>(shares.size());
        for (const DeviceId device : shares.ids()) {
            if (shares[device] > 0) points_[device][shares[device]] = slowdown[device];
        }
    }

    /// Straight between two points, and level beyond the outermost.
    Slowdown operator()(const Shares& shares) const {
        Slowdown slowdown(points_.size(), 1.0);
        for (const DeviceId device : points_.ids()) {
            const std::map<double, double>& points = points_[device];
            if (points.empty()) continue;
            const auto above = points.lower_bound(shares[device]);
            if (above == points.begin() || above == points.end()) {
                slowdown[device] = above == points.begin() ? above->second : points.rbegin()->second;
                continue;
            }
            const auto below = std::prev(above);
            const double along = (shares[device] - below->first) / (above->first - below->first);
            slowdown[device] = below->second + along * (above->second - below->second);
        }
        return slowdown;
    }

private:
    PerDevice<std::map<double, double>> points_;
};

}  // namespace soctwin
