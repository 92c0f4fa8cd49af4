#pragma once

#include "common/yaml/reader.hpp"

// The twin and the bridge deal out a launch's work-groups device by device, so both take the devices from here.
namespace soctwin {

enum class DeviceKind { cpu, gpu, npu, memory };

inline constexpr std::size_t most_devices = 32;

std::string_view name_of(DeviceKind kind);
DeviceKind read_kind(const yaml::Value& device);

/// A platform's `devices`, with each core group and each copy filled in from its model.
///
/// Their order follows from what they are, not from how the file lists or names them: CPUs, GPUs, NPUs, then memories.
/// Within a kind, the owners of clocks come before the core groups, and slower cores before faster ones.
yaml::Node list_devices(const yaml::Value& devices);

}  // namespace soctwin
