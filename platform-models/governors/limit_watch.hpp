#pragma once

#include <algorithm>
#include <optional>

#include "common/units.hpp"

namespace soctwin {

/// A stretch of time in which a zone read over its limit.
struct Overshoot {
    Celsius limit;
    Celsius peak;
    Seconds length = {};
    /// For much of it, the clocks were as low as the trip allows.
    bool at_lowest_clocks = false;
    /// It has not ended, and the zone is not cooling.
    bool is_open = false;
};

/// Keeps the longest overshoot that is more than a policy's ordinary swing around its trip.
class LimitWatch {
public:
    explicit LimitWatch(Celsius limit) : limit_{limit} {}

    /// Whether a reading needs to be observed.
    bool matters(Celsius reading) const { return reading > limit_ || open_; }

    Celsius limit() const { return limit_; }

    void observe(Seconds time, Celsius reading, bool is_at_lowest) {
        if (reading <= limit_) {
            longest_ = longer_of(judge(false));
            open_.reset();
            return;
        }
        if (!open_) open_ = {time, time, reading, reading};
        if (is_at_lowest) open_->at_lowest += time - open_->last;
        open_->last = time;
        open_->reading = reading;
        open_->peak = std::max(open_->peak, reading);
    }

    std::optional<Overshoot> longest() const { return longer_of(judge(true)); }

private:
    struct Stretch {
        Seconds start;
        Seconds last;
        Celsius reading;
        Celsius peak;
        Seconds at_lowest = {};
    };

    /// At the lowest clocks a small excess counts soon. Above them the policy is given more time and room.
    static constexpr Seconds long_at_lowest{10};
    static constexpr Seconds long_above_lowest{60};
    static constexpr Kelvin swing_at_lowest{1};
    static constexpr Kelvin swing_above_lowest{2};

    std::optional<Overshoot> judge(bool is_last) const {
        if (!open_) return std::nullopt;
        const Kelvin excess = open_->peak - limit_;
        const Overshoot found{limit_, open_->peak, open_->last - open_->start, open_->at_lowest >= long_at_lowest,
                              is_last && open_->reading - limit_ >= excess / 2};
        const bool is_long = found.length >= long_above_lowest;
        const bool counts = found.at_lowest_clocks ? excess >= swing_at_lowest || (found.is_open && is_long)
                                                   : excess > swing_above_lowest && is_long;
        return counts ? std::optional{found} : std::nullopt;
    }

    std::optional<Overshoot> longer_of(const std::optional<Overshoot>& other) const {
        return other && (!longest_ || other->length > longest_->length) ? other : longest_;
    }

    Celsius limit_;
    std::optional<Stretch> open_;
    std::optional<Overshoot> longest_;
};

}  // namespace soctwin
