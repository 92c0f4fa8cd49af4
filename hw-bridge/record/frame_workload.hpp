#pragma once

#include "common/yaml/node.hpp"
#include "hw-bridge/record/recorded_frames.hpp"

namespace soctwin::bridge {

/// The application `game`, with the tasks `cpu` and `gpu`. There must be a frame. A clock of 0 is not known.
yaml::Node frames_as_workload(const RecordedFrames& recorded, Hertz cpu_clock, Hertz gpu_clock);

}  // namespace soctwin::bridge
