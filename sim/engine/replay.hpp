#pragma once

#include "common/trace/trace_sink.hpp"
#include "platform-models/description/conditions.hpp"
#include "platform-models/systemc/run_status.hpp"

namespace soctwin {

/// What ran on a board, in place of a workload. Entry k of each list holds from `time[k - 1]` to `time[k]`.
struct RecordedLoad {
    /// From 0.
    std::vector<Seconds> time;
    PerClock<std::vector<std::size_t>> requested_points;
    /// By core. An empty list is an idle core.
    PerDevice<std::vector<std::vector<double>>> activity;
    /// Each may be empty. The traffic is the main memory's. Recorded fan levels replace the fan's trips.
    std::vector<BytesPerSecond> traffic;
    std::vector<std::size_t> fan_levels;
};

/// Runs the power, thermal and throttle models under that load, with a sample at each of its times.
RunStatus replay(Platform platform, Conditions conditions, const RecordedLoad& load, TraceSink& trace);

/// Takes the fan away from the trips, and sets its level.
void hold_fan(Thermal& thermal, std::size_t level);

}  // namespace soctwin
