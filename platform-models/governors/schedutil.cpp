#include <algorithm>
#include <utility>

#include "platform-models/governors/pelt.hpp"
#include "platform-models/governors/policy_parts.hpp"
#include "platform-models/scheduling/capacity.hpp"

namespace soctwin {
namespace {

/// Runs a quarter faster than the tracked utilization needs, at each scheduler tick and each start or end of work.
class Schedutil final : public FrequencyPolicy {
public:
    Schedutil(Clock clock, const yaml::Fields& tunables, const LinuxKernel& kernel)
        : clock_{std::move(clock)}, rate_limit_{kernel.transition_delay(clock_)}, tick_{kernel.tick} {
        read_tunable(tunables, "rate_limit_us", rate_limit_, sysfs_microsecond, delays);
        if (const auto hz = tunables.optional("hz")) tick_ = read_tick(*hz);
    }

    Seconds period() const override { return tick_; }
    bool follows_tasks() const override { return true; }

    std::size_t choose(const LoadSample& sample) override {
        const double demand = sample.demand ? *sample.demand : demand_of_one_task(sample);
        const bool limits_changed = std::exchange(highest_, sample.highest) != sample.highest;
        if (!limits_changed && last_change_ && !has_passed(sample.time - *last_change_, rate_limit_)) return wanted_;
        const std::size_t next = snap_up(clock_, demand * clock_.points.back().frequency);
        // A request that the limits cut back to the present clock is no change.
        if (std::min(next, highest_) != std::min(wanted_, highest_)) last_change_ = sample.time;
        return wanted_ = next;
    }

private:
    /// Without a scheduler, the busiest core has one task that never moves.
    double demand_of_one_task(const LoadSample& sample) {
        pelt_.advance(sample.elapsed, sample.load * (sample.mean_frequency / clock_.points.back().frequency));
        if (was_busy_ && !sample.is_busy) pelt_.dequeue();
        was_busy_ = sample.is_busy;
        return capacity_headroom * pelt_.utilization(sample.is_busy);
    }

    Clock clock_;
    Seconds rate_limit_;
    Seconds tick_;

    Pelt pelt_;
    bool was_busy_ = false;
    std::optional<Seconds> last_change_;
    std::size_t wanted_ = 0;
    std::size_t highest_ = 0;
};

}  // namespace

std::unique_ptr<FrequencyPolicy> make_schedutil(const Clock& clock, const yaml::Value& tunables,
                                                const LinuxKernel& kernel) {
    return std::make_unique<Schedutil>(clock, tunables.fields({"rate_limit_us", "hz"}), kernel);
}

}  // namespace soctwin
