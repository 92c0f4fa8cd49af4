#include "platform-models/governors/policy_parts.hpp"

namespace soctwin {
namespace {

/// Jumps to the top over a threshold, and otherwise runs in proportion to the load.
class Ondemand final : public FrequencyPolicy {
public:
    Ondemand(Clock clock, const yaml::Fields& tunables) : clock_{std::move(clock)} {
        read_tunable(tunables, "sampling_rate", sampling_rate_, sysfs_microsecond, sampling_periods);
        read_percent(tunables, "up_threshold", up_threshold_, 1);
        if (const auto factor = tunables.optional("sampling_down_factor"))
            sampling_down_factor_ = factor->whole(1, 100'000);
        if (const auto bias = tunables.optional("powersave_bias"))
            bias_ = static_cast<double>(bias->whole(0, 1000)) / 1000;
    }

    Seconds period() const override { return sampling_rate_; }

    std::size_t choose(const LoadSample& sample) override {
        summed_load_ += sample.load;
        if (++samples_ < samples_wanted_) return dither();
        LoadSample whole = sample;
        whole.load = summed_load_ / static_cast<double>(samples_);
        summed_load_ = 0;
        samples_ = 0;

        const double load = load_.percent(whole);
        const Hertz lowest = clock_.points.front().frequency;
        const Hertz top = clock_.points.back().frequency;
        if (load > up_threshold_) {
            if (sample.point < sample.highest) samples_wanted_ = sampling_down_factor_;
            wanted_ = top;
        } else {
            samples_wanted_ = 1;
            wanted_ = clock_.points[snap_nearest(clock_, lowest + (top - lowest) * load / 100)].frequency;
        }
        wanted_ *= 1 - bias_;
        return dither();
    }

private:
    /// A bias leaves the wanted frequency between two points, which then take turns.
    std::size_t dither() {
        const std::size_t below = snap_down(clock_, wanted_);
        const std::size_t above = snap_up(clock_, wanted_);
        if (above == below) return above;
        owed_ += (wanted_ - clock_.points[below].frequency) /
                 (clock_.points[above].frequency - clock_.points[below].frequency);
        if (owed_ < 0.5) return below;
        owed_ -= 1;
        return above;
    }

    Clock clock_;
    Seconds sampling_rate_ = milliseconds(20);
    double up_threshold_ = 95;
    std::uint64_t sampling_down_factor_ = 1;
    double bias_ = 0;

    WakingLoad load_;
    std::uint64_t samples_wanted_ = 1;
    std::uint64_t samples_ = 0;
    double summed_load_ = 0;
    Hertz wanted_;
    /// Samples at the higher point.
    double owed_ = 0;
};

}  // namespace

std::unique_ptr<FrequencyPolicy> make_ondemand(const Clock& clock, const yaml::Value& tunables) {
    return std::make_unique<Ondemand>(
        clock, tunables.fields({"sampling_rate", "up_threshold", "sampling_down_factor", "powersave_bias"}));
}

}  // namespace soctwin
