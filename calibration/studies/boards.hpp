#pragma once

#include <string>

#include "platform-models/description/platform.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin {

// The bundled platforms that the studies check and fit.
namespace boards {
inline constexpr const char* exynos = "exynos5422";
inline constexpr const char* xu3 = "odroid-xu3";
inline constexpr const char* xu3_cooled = "odroid-xu3-cooled";
inline constexpr const char* xu3_fanless = "odroid-xu3-fanless";
inline constexpr const char* xu4 = "odroid-xu4";
inline constexpr const char* raspberry_pi = "raspberry-pi-3b-plus";
inline constexpr const char* a10 = "a10-7850k";
inline constexpr const char* orin_nano = "jetson-orin-nano";
inline constexpr const char* xavier = "jetson-agx-xavier";
inline constexpr const char* rock_pi = "rock-pi-4";
}  // namespace boards

/// Throws a RunError if the platform has no such device.
DeviceId device_named(const Platform& platform, const std::string& name);

/// Asks for a frequency of the device's clock. Throws a RunError if the clock has no such operating point.
void request_frequency(Scenario& scenario, DeviceId device, Hertz frequency);

}  // namespace soctwin
