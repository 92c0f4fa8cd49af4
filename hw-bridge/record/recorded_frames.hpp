#pragma once

#include <functional>
#include <map>

#include "common/trace/frame_table.hpp"
#include "common/trace/trace.hpp"
#include "hw-bridge/system/sysfs.hpp"

namespace soctwin::bridge {

struct RecordedFrames {
    std::vector<MeasuredFrame> frames;
    /// By function, over all processes.
    std::map<std::string, std::uint64_t> calls;
    std::string renderer;
    /// "queries" or "fences".
    std::string gpu_timing;
    /// If not, its frames end at its waits for the GPU.
    bool presents = false;
    /// Those in which it waited for all its work.
    std::size_t drained_frames = 0;
    /// How many ended a frame.
    std::size_t threads = 0;
    /// Of other processes and APIs, which are left out.
    std::size_t other_frames = 0;
};

/// Reads the interposer's logs of graphics calls. The frames are those of the log that has the most. They go to
/// `on_span` too, and so do the GPU's work and the long calls.
RecordedFrames read_recorded_frames(const fs::path& folder, const std::function<void(const Span&)>& on_span);

}  // namespace soctwin::bridge
