#pragma once

#include <filesystem>
#include <functional>

#include "common/trace/capture_quality.hpp"
#include "sim/analytic/bench.hpp"

namespace soctwin::analytic {

/// The devices that OPTiC splits a kernel between.
struct DevicePair {
    DeviceId cpu;
    DeviceId gpu;
};

/// What STREAM shows of a platform.
struct StreamSurvey {
    CpuScaling cpu;
    GpuScaling gpu;
    StreamRuns runs;
};

/// The GPU's α: the cycles spent on misses over those spent on instructions.
double gpu_intensity(const GpuCounters& counters);

/// Simulates STREAM's triad at several clocks and intensities, steady, in bursts and strided, alone and together.
StreamSurvey survey_streams(Bench bench, DevicePair devices);

struct StreamCaptures {
    std::filesystem::path folder;
    bool is_rehearsal = false;
    /// Told of each capture, and of why it is left out if it is.
    std::function<void(const Quality&, const std::optional<std::string>& objection)> notice = {};
};

/// The `stream` captures in a campaign's folder. They hold no counters, so `simulated` supplies the
/// plain triad's α. Throws an InputError if they are too few for the regressions.
StreamRuns read_stream_captures(const StreamCaptures& captures, const Platform& platform, DevicePair devices,
                                const StreamRuns& simulated);

}  // namespace soctwin::analytic
