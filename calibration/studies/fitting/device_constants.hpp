#pragma once

#include "calibration/studies/fitting/platform_constant.hpp"

namespace soctwin {

/// Reads the priors of one device's constants, which are listed by their keys below the device's own.
std::vector<PlatformConstant> read_device_constants(const yaml::Value& priors);
/// The same for several devices, by their names.
std::vector<PlatformConstant> read_platform_constants(const yaml::Value& devices);

}  // namespace soctwin
