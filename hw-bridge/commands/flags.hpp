#pragma once

#include "common/console/command_line.hpp"
#include "common/yaml/reader.hpp"
#include "hw-bridge/session/rig.hpp"

// The flags that several of the bridge's commands share.

namespace soctwin::bridge {

Option sysroot_flag();
Option platform_flag();
/// Every command with a heat guard needs it, to leave a broken sensor out.
Option channel_flag();
Option stop_at_flag();
/// --sysroot and those that choose sensors.
std::vector<Option> sensor_flags();
/// Those of a command that samples while a load runs.
std::vector<Option> sampling_flags();
/// Those that say which OpenCL device and cores a name stands for.
std::vector<Option> mapping_flags();

std::vector<Option> joined(std::initializer_list<std::vector<Option>> lists);

/// `options` with what the flags above say.
RigOptions read_rig_flags(const Arguments& flags, RigOptions options = {});
/// Empty without --platform.
PlatformMap read_platform_flag(const Arguments& flags);

/// Hands a flag's value to `read`, if it was given, so that it is checked like a value in a file.
void read_flag(const Arguments& flags, const std::string& flag, const std::function<void(const yaml::Value&)>& read);

}  // namespace soctwin::bridge
