#include "platform-models/governors/policy_parts.hpp"

namespace soctwin {
namespace {

/// The lowest clock that slows the work by no more than a bound, after the outline of R. Ge et al.'s CPU MISER.
/// The defaults are those that the OPTiC paper ran it with.
class MiserStyle final : public FrequencyPolicy {
public:
    MiserStyle(Clock clock, const yaml::Fields& tunables) : clock_{std::move(clock)} {
        tunables.read("interval", interval_, sampling_periods);
        tunables.read_fraction("slowdown", slowdown_, {1e-4, 1});
        tunables.read_fraction("smoothing", smoothing_, {1e-3, 1});
    }

    Seconds period() const override { return interval_; }

    std::size_t choose(const LoadSample& sample) override {
        // The slowdown is against the fastest clock that the user allows.
        const Hertz top = clock_.points[sample.ceiling.value_or(clock_.top())].frequency;
        // Stalls and idle time last as long at any clock.
        const double executing_at_top = sample.executing * (sample.mean_frequency / top);
        const double intensity = executing_at_top / (executing_at_top + 1 - sample.executing);
        predicted_ += smoothing_ * (intensity - predicted_);
        return snap_up(clock_, top * predicted_ / (predicted_ + slowdown_));
    }

private:
    Clock clock_;
    Seconds interval_ = milliseconds(100);
    double slowdown_ = 0.1;
    /// The weight of the latest interval.
    double smoothing_ = 1;

    /// The share of the time at the ceiling that scales with the clock.
    double predicted_ = 0;
};

}  // namespace

std::unique_ptr<FrequencyPolicy> make_miser_style(const Clock& clock, const yaml::Value& tunables,
                                                  const LinuxKernel& /*kernel*/) {
    return std::make_unique<MiserStyle>(clock, tunables.fields({"interval", "slowdown", "smoothing"}));
}

}  // namespace soctwin
