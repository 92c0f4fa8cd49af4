#pragma once

#include <functional>

#include "hw-bridge/interposer/graphics/frame_log.hpp"

// Times the GPU from a thread of its own, so that the program never waits for it.
namespace soctwin::bridge {

inline constexpr std::uint64_t longest_fence_wait_ns = 5'000'000'000;

/// `wait` returns whether the work ended. That work took from its submission, or from the end of the work before it.
void watch_fence(const FrameLog& log, std::uint64_t segment, Seconds submitted, std::function<bool()> wait);

/// Returns when no fence is watched, so that their display or device may be destroyed.
void finish_watching();

}  // namespace soctwin::bridge
