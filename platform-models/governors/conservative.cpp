#include <fmt/core.h>

#include <algorithm>

#include "platform-models/governors/policy_parts.hpp"

namespace soctwin {
namespace {

/// Moves a request of its own one step up or down at each sample.
class Conservative final : public FrequencyPolicy {
public:
    Conservative(Clock clock, const yaml::Fields& tunables, const LinuxKernel& kernel)
        : clock_{std::move(clock)}, load_{clock_, tunables, kernel}, request_{clock_.points.front().frequency} {
        read_percent(tunables, "up_threshold", up_threshold_, 1);
        read_percent(tunables, "down_threshold", down_threshold_, 1);
        read_percent(tunables, "freq_step", freq_step_, 0);
        if (const auto factor = tunables.optional("sampling_down_factor")) sampling_down_factor_ = factor->whole(1, 10);
        if (down_threshold_ >= up_threshold_) {
            tunables.self().fail(fmt::format("down_threshold is {} and up_threshold {}; make the first the lower",
                                             down_threshold_, up_threshold_));
        }
    }

    Seconds period() const override { return load_.period(); }

    std::size_t choose(const LoadSample& sample) override {
        if (const std::optional<double> load = load_.percent(sample)) wanted_ = next_point(*load, sample);
        return wanted_;
    }

private:
    std::size_t next_point(double load, const LoadSample& sample) {
        const Hertz highest = clock_.points[sample.highest].frequency;
        const Hertz step = highest * freq_step_ / 100;
        if (request_ > highest) request_ = clock_.points[sample.point].frequency;
        if (load > up_threshold_) {
            skipped_ = 0;
            const bool is_held_back = request_ >= highest && sample.highest < clock_.top();
            request_ = std::min(request_ + step, highest);
            return is_held_back ? sample.highest + 1 : snap_down(clock_, request_);
        }
        if (++skipped_ < sampling_down_factor_) return sample.point;
        skipped_ = 0;
        if (load >= down_threshold_) return sample.point;
        request_ = std::max(request_ - step, clock_.points.front().frequency);
        return snap_up(clock_, request_);
    }

    Clock clock_;
    double up_threshold_ = 80;
    double down_threshold_ = 20;
    double freq_step_ = 5;
    std::uint64_t sampling_down_factor_ = 1;

    LoadSampler load_;
    /// It need not be an operating point.
    Hertz request_;
    std::uint64_t skipped_ = 0;
    std::size_t wanted_ = 0;
};

}  // namespace

std::unique_ptr<FrequencyPolicy> make_conservative(const Clock& clock, const yaml::Value& tunables,
                                                   const LinuxKernel& kernel) {
    return std::make_unique<Conservative>(
        clock,
        tunables.fields({"sampling_rate", "up_threshold", "down_threshold", "freq_step", "sampling_down_factor"}),
        kernel);
}

}  // namespace soctwin
