#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "platform-models/governors/policy_parts.hpp"

namespace soctwin {
namespace {

/// devfreq's governor, for a GPU or a memory: it keeps the load within a band under a threshold.
class SimpleOndemand final : public FrequencyPolicy {
public:
    SimpleOndemand(Clock clock, const yaml::Fields& tunables) : clock_{std::move(clock)} {
        read_tunable(tunables, "polling_interval", polling_interval_, milliseconds(1), sampling_periods);
        const auto threshold = tunables.optional("upthreshold");
        ignores_load_ = threshold && threshold->text() == "none";
        if (!ignores_load_) read_percent(tunables, "upthreshold", upthreshold_, 1);
        if (const auto steps = tunables.optional("up_steps")) up_steps_ = steps->whole(1, 1000);
        read_percent(tunables, "downdifferential", downdifferential_, 0);
        if (downdifferential_ > upthreshold_) {
            tunables.self().fail(fmt::format("downdifferential is {} and upthreshold {}; make the first no larger",
                                             downdifferential_, upthreshold_));
        }
    }

    Seconds period() const override { return polling_interval_; }

    std::size_t choose(const LoadSample& sample) override {
        const double busy = 100 * sample.load;
        if (ignores_load_ || busy > upthreshold_ + 1e-9)
            return std::min(sample.point + up_steps_.value_or(clock_.top()), clock_.top());
        if (busy > upthreshold_ - downdifferential_ + 1e-9) return sample.point;
        return snap_up(
            clock_, clock_.points[sample.point].frequency * busy / (upthreshold_ - std::floor(downdifferential_ / 2)));
    }

private:
    Clock clock_;
    Seconds polling_interval_ = milliseconds(50);
    double upthreshold_ = 90;
    double downdifferential_ = 5;
    /// These two are not in Linux. They describe a vendor's driver that has a governor of its own.
    bool ignores_load_ = false;
    std::optional<std::size_t> up_steps_;
};

}  // namespace

std::unique_ptr<FrequencyPolicy> make_simple_ondemand(const Clock& clock, const yaml::Value& tunables,
                                                      const LinuxKernel& /*kernel*/) {
    return std::make_unique<SimpleOndemand>(
        clock, tunables.fields({"polling_interval", "upthreshold", "downdifferential", "up_steps"}));
}

}  // namespace soctwin
