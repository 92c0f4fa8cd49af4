#pragma once

#include "hw-bridge/system/sysfs.hpp"

namespace soctwin::bridge {

// The floor and the ceiling of a cpufreq or devfreq clock. Their files do not read back what was written, but the
// limit in force, which a thermal cap may hold lower.

bool is_ceiling(const fs::path& file);
bool is_limit(const fs::path& file);

/// Whether the file's reading is one that the kernel can give after `written`.
bool limit_agrees(const fs::path& file, double written);

/// The hardware's own top, if the ceiling reads less than that.
std::optional<double> top_above(const fs::path& ceiling);

/// How far the kernel's cooling devices hold the ceiling's clock down; 0 if none does.
double cooling_state(const fs::path& root, const fs::path& ceiling);

}  // namespace soctwin::bridge
