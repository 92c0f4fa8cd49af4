#include <fmt/core.h>

#include <cmath>

#include "platform-models/governors/policy_parts.hpp"

namespace soctwin {
namespace {

/// devfreq's governor, for a GPU or a memory: it keeps the load within a band under a threshold.
class SimpleOndemand final : public FrequencyPolicy {
public:
    SimpleOndemand(Clock clock, const yaml::Fields& tunables) : clock_{std::move(clock)} {
        read_tunable(tunables, "polling_interval", polling_interval_, milliseconds(1), sampling_periods);
        read_percent(tunables, "upthreshold", upthreshold_, 1);
        read_percent(tunables, "downdifferential", downdifferential_, 0);
        if (downdifferential_ > upthreshold_) {
            tunables.self().fail(fmt::format("downdifferential is {} and upthreshold {}; make the first no larger",
                                             downdifferential_, upthreshold_));
        }
    }

    Seconds period() const override { return polling_interval_; }

    std::size_t choose(const LoadSample& sample) override {
        const double busy = 100 * sample.load;
        if (busy > upthreshold_ + 1e-9) return clock_.top();
        if (busy > upthreshold_ - downdifferential_ + 1e-9) return sample.point;
        return snap_up(
            clock_, clock_.points[sample.point].frequency * busy / (upthreshold_ - std::floor(downdifferential_ / 2)));
    }

private:
    Clock clock_;
    Seconds polling_interval_ = milliseconds(50);
    double upthreshold_ = 90;
    double downdifferential_ = 5;
};

}  // namespace

std::unique_ptr<FrequencyPolicy> make_simple_ondemand(const Clock& clock, const yaml::Value& tunables) {
    return std::make_unique<SimpleOndemand>(clock,
                                            tunables.fields({"polling_interval", "upthreshold", "downdifferential"}));
}

}  // namespace soctwin
