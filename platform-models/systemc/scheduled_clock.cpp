#include "platform-models/systemc/scheduled_clock.hpp"

#include "platform-models/description/cpu_cores.hpp"
#include "platform-models/scheduling/capacity.hpp"

namespace soctwin {

ScheduledClock::ScheduledClock(const Platform& platform, ClockId id, Seconds tick)
    : id_{id},
      points_{platform.clocks[id].points},
      cores_{cores_of(platform, platform.devices_on(id))},
      tick_{tick},
      band_{0, points_.front().frequency / points_.back().frequency} {
    for (const DeviceId cluster : platform.devices_on(id))
        full_capacities_.insert(full_capacities_.end(), platform.devices[cluster].cores,
                                full_capacity(platform, cluster));
}

std::pair<std::size_t, std::size_t> ScheduledClock::points() const {
    const std::size_t point = clock->state().point;
    return {point, !governor.is_bound() ? point : std::min(governor->ceiling(), clock->cap())};
}

void ScheduledClock::update_capacities(RunQueues& queues) {
    const std::pair now = points();
    if (std::exchange(known_points_, now) == now) return;
    const bool is_held = !governor.is_bound();
    const double present = points_[now.first].frequency / points_.back().frequency;
    const double allowed = points_[now.second].frequency / points_.back().frequency;
    for (std::size_t i = 0; i < cores_.size(); ++i) {
        const double full = full_capacities_[i];
        queues.set_capacity(cores_[i], {full, full * allowed, full * present, is_held});
    }
    note_change();
}

void ScheduledClock::follow_demand(RunQueues& queues) {
    if (queues.time() + Seconds{1 / ticks_per_second} < next_review_) return;
    if (!governor.is_bound() || !governor->follows_scheduler()) {
        next_review_ = never;
        return;
    }
    if (const double demand = clock_demand(queues, cores_); !band_.holds(demand)) {
        const std::size_t point = governor->follow(demand);
        const Hertz top = points_.back().frequency;
        band_ = {point > 0 ? points_[point - 1].frequency / top : 0, points_[point].frequency / top};
        update_capacities(queues);
        // Its rate limit may have kept it where it was.
        next_review_ = next_multiple(tick_, queues.time());
        if (!band_.holds(demand)) return;
    }
    next_review_ = next_demand_review(queues, cores_, band_, tick_);
}

}  // namespace soctwin
