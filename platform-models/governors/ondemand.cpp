#include "platform-models/governors/policy_parts.hpp"

namespace soctwin {
namespace {

/// Jumps to the highest clock allowed over a threshold, and otherwise runs in proportion to the load.
class Ondemand final : public FrequencyPolicy {
public:
    Ondemand(Clock clock, const yaml::Fields& tunables, const LinuxKernel& kernel)
        : clock_{std::move(clock)},
          is_3_10_{kernel.version == LinuxKernel::Version::v3_10},
          load_{clock_, tunables, kernel} {
        read_percent(tunables, "up_threshold", up_threshold_, 1);
        if (const auto factor = tunables.optional("sampling_down_factor"))
            sampling_down_factor_ = factor->whole(1, 100'000);
        if (const auto bias = tunables.optional("powersave_bias"))
            bias_ = static_cast<double>(bias->whole(0, 1000)) / 1000;
    }

    Seconds period() const override { return load_.period(); }

    std::size_t choose(const LoadSample& sample) override {
        const std::optional<double> load = load_.percent(sample, samples_wanted_);
        if (!load) return dither();
        std::size_t point = clock_.top();
        if (*load <= up_threshold_) {
            samples_wanted_ = 1;
            point = in_proportion_to(*load);
        } else if (sample.point < sample.highest) {
            samples_wanted_ = sampling_down_factor_;
        }
        // The bias comes off what the policy's limits leave of the request.
        if (bias_ > 0) point = std::min(point, sample.highest);
        wanted_ = clock_.points[point].frequency * (1 - bias_);
        return dither();
    }

private:
    /// Linux scales by the hardware's range here, and not by the policy's limits.
    std::size_t in_proportion_to(double load_percent) const {
        const Hertz lowest = is_3_10_ ? Hertz{} : clock_.points.front().frequency;
        const Hertz frequency = lowest + (clock_.points.back().frequency - lowest) * load_percent / 100;
        return is_3_10_ || bias_ > 0 ? snap_up(clock_, frequency) : snap_nearest(clock_, frequency);
    }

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
    bool is_3_10_;
    double up_threshold_ = 95;
    std::uint64_t sampling_down_factor_ = 1;
    double bias_ = 0;

    LoadSampler load_;
    std::uint64_t samples_wanted_ = 1;
    Hertz wanted_;
    /// How many samples the dithering still owes to the higher point.
    double owed_ = 0;
};

}  // namespace

std::unique_ptr<FrequencyPolicy> make_ondemand(const Clock& clock, const yaml::Value& tunables,
                                               const LinuxKernel& kernel) {
    return std::make_unique<Ondemand>(
        clock, tunables.fields({"sampling_rate", "up_threshold", "sampling_down_factor", "powersave_bias"}), kernel);
}

}  // namespace soctwin
