#include "platform-models/governors/policy_parts.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace soctwin {
namespace {

/// Linux counts in kilohertz.
constexpr Hertz same_frequency{500};

}  // namespace

std::size_t snap_up(const Clock& clock, Hertz frequency) {
    const auto is_slower = [&](const OperatingPoint& point) { return point.frequency < frequency - same_frequency; };
    const auto found = std::partition_point(clock.points.begin(), clock.points.end() - 1, is_slower);
    return static_cast<std::size_t>(found - clock.points.begin());
}

std::size_t snap_down(const Clock& clock, Hertz frequency) {
    const std::size_t above = snap_up(clock, frequency);
    return above > 0 && clock.points[above].frequency > frequency + same_frequency ? above - 1 : above;
}

std::size_t snap_nearest(const Clock& clock, Hertz frequency) {
    const std::size_t above = snap_up(clock, frequency);
    const std::size_t below = snap_down(clock, frequency);
    return clock.points[above].frequency - frequency <= frequency - clock.points[below].frequency + same_frequency
               ? above
               : below;
}

void read_percent(const yaml::Fields& fields, const std::string& key, double& target, double least, double most) {
    const auto value = fields.optional(key);
    if (!value) return;
    const bool has_sign = value->text().find('%') != std::string::npos;
    target =
        has_sign
            ? std::round(100 * value->fraction({least / 100, most / 100}))
            : static_cast<double>(value->whole(static_cast<std::uint64_t>(least), static_cast<std::uint64_t>(most)));
}

double WakingLoad::percent(const LoadSample& sample) {
    if (sample.load == 0) {
        idle_samples_ = std::min(idle_samples_ + 1, 3);
        return 0;
    }
    if (std::exchange(idle_samples_, 0) > 2 && before_sleep_ > 0) return std::exchange(before_sleep_, 0);
    return before_sleep_ = sample.load_percent();
}

}  // namespace soctwin
