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

LoadSampler::LoadSampler(const Clock& clock, const yaml::Fields& tunables, const LinuxKernel& kernel)
    : rate_{kernel.sampling_rate(clock)} {
    read_tunable(tunables, "sampling_rate", rate_, sysfs_microsecond, sampling_periods);
    if (kernel.version != LinuxKernel::Version::v3_10) return;
    // Later kernels sample from the scheduler, so work starts a window. 3.10 samples on a timer that knows nothing of
    // the work, which on average starts in the middle of one.
    calls_per_sample_ = 2;
    calls_ = 1;
}

std::optional<double> LoadSampler::percent(const LoadSample& sample, std::uint64_t samples) {
    summed_load_ += sample.load;
    if (++calls_ < samples * calls_per_sample_) return std::nullopt;
    LoadSample window;
    window.load = std::exchange(summed_load_, 0) / static_cast<double>(std::exchange(calls_, 0));
    if (window.load == 0) {
        idle_samples_ = std::min(idle_samples_ + 1, 3);
        return 0;
    }
    if (std::exchange(idle_samples_, 0) > 2 && before_sleep_ > 0) return std::exchange(before_sleep_, 0);
    return before_sleep_ = window.load_percent();
}

}  // namespace soctwin
