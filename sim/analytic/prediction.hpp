#pragma once

#include "sim/optimize/goal.hpp"
#include "sim/optimize/setting.hpp"

namespace soctwin::analytic {

/// A model's choice, and what the model itself expects of it.
struct Prediction {
    Setting setting;
    Score score;
};

/// Tries `predict` on every combination of those clocks, the others staying as in `start`.
template <typename Predict>
Prediction best_over_clocks(const Platform& platform, ClockPoints start, const std::vector<ClockId>& clocks,
                            const Goal& goal, Predict predict) {
    for (const ClockId clock : clocks) start[clock] = 0;
    std::optional<Prediction> best;
    for (bool has_more = true; has_more;) {
        Prediction next = predict(start);
        if (!best || goal.rank(next.score) < goal.rank(best->score)) best = std::move(next);
        has_more = std::any_of(clocks.begin(), clocks.end(), [&](ClockId clock) {
            start[clock] = (start[clock] + 1) % platform.clocks[clock].points.size();
            return start[clock] != 0;
        });
    }
    round_shares(best->setting.shares);
    return *best;
}

}  // namespace soctwin::analytic
