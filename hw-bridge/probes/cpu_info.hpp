#pragma once

#include "hw-bridge/system/sysfs.hpp"

namespace soctwin::bridge {

/// The first value of that name in /proc/cpuinfo; empty if there is none.
std::string cpu_info(const fs::path& root, const std::string& name);

}  // namespace soctwin::bridge
