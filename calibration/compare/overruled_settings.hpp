#pragma once

#include "calibration/compare/drives.hpp"

namespace soctwin {

/// The typed values of a platform that the log takes the place of, or that this drive never reads.
std::vector<IdleSetting> overruled_settings(const ReplayedLog& log, Drive drive, const yaml::Node& platform_document);

}  // namespace soctwin
