#pragma once

#include "hw-bridge/record/recorded_frames.hpp"
#include "hw-bridge/session/recording.hpp"

namespace soctwin::bridge {

/// Writes the layer's manifest under `folder`, and returns the setting with which Vulkan's loader finds it.
std::string enable_vulkan_layer(const fs::path& folder, const fs::path& library);

/// Adds the counts and the table of frames to the capture in `folder`.
void add_frames(const RecordedFrames& recorded, Recording& recording, const fs::path& folder);

/// The GPU's mean clock during the frames, in the capture's samples. 0 if it has none.
Hertz mean_gpu_clock(const RecordedFrames& recorded, Recording& recording, const fs::path& folder);

}  // namespace soctwin::bridge
