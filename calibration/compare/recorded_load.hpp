#pragma once

#include "calibration/compare/timeline.hpp"
#include "common/yaml/node.hpp"

namespace soctwin {

/// Per step, whether it lies in 2 s or more throughout which some core of the device is 90 % busy.
std::vector<bool> sustained_load(const Timeline& line, DeviceId device);

/// Turns utilization into switching activity: by `activity` if that is given, or else by each device's
/// `calibration.load_activity` in the platform's document, or else by 1.
void apply_activity(const Platform& platform, const yaml::Node& document, std::optional<double> activity,
                    Timeline& line);

}  // namespace soctwin
