#pragma once

#include "platform-models/scheduling/clock_demand.hpp"
#include "platform-models/systemc/interfaces.hpp"

namespace soctwin {

/// One CPU clock as the scheduler has it. The run queues get their capacities from it, and schedutil its demand.
class ScheduledClock {
public:
    Port<ClockControl> clock;
    /// None if the clock is held.
    Port<DemandFollower> governor;

    /// The platform must outlive it.
    ScheduledClock(const Platform& platform, ClockId id, Seconds tick);

    ClockId id() const { return id_; }
    /// After the clock, its cap or its ceiling has changed.
    void update_capacities(RunQueues& queues);
    /// A thread has come to one of its cores, or has left one.
    void note_change() { next_review_ = {}; }
    /// Runs schedutil if the demand has left the operating point that it chose.
    void follow_demand(RunQueues& queues);
    /// When `follow_demand` has something to do although nothing else changes.
    Seconds next_review() const { return next_review_; }

private:
    /// The present point, and the highest that is allowed.
    std::pair<std::size_t, std::size_t> points() const;

    ClockId id_;
    const std::vector<OperatingPoint>& points_;
    CoreSet cores_;
    /// Parallel to the cores.
    std::vector<double> full_capacities_;
    Seconds tick_;
    std::optional<std::pair<std::size_t, std::size_t>> known_points_;
    DemandBand band_;
    Seconds next_review_;
};

}  // namespace soctwin
