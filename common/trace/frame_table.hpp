#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "common/units.hpp"

namespace soctwin {

inline constexpr const char* frame_table_file = "frames.csv";

/// One frame of a recorded graphics program. The first holds the program's loading too.
struct MeasuredFrame {
    Seconds start;
    Seconds end;
    /// The running time of the thread that ended it, without its waits for the GPU, and that of all other threads.
    Seconds cpu;
    Seconds other_cpu;
    std::optional<Seconds> gpu;
    double calls = 0;

    Seconds length() const { return end - start; }
};

std::string frames_as_table(const std::vector<MeasuredFrame>& frames);

/// Empty if the path is no capture of frames.
std::vector<MeasuredFrame> read_frames(const std::filesystem::path& capture, std::vector<std::string>& warnings);

/// A frame that takes longer than this is slow: one and a half times the median. There must be a frame.
Seconds slow_frame_time(const std::vector<MeasuredFrame>& frames);

}  // namespace soctwin
