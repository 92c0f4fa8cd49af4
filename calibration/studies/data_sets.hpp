#pragma once

#include "calibration/validate/data_set.hpp"

namespace soctwin {

// The names of the sets in configs/studies/data-sets.yaml.
namespace data_sets {
inline constexpr const char* xu3_rails = "xu3-blanco-rails";
inline constexpr const char* xu4_throttling = "xu4-blanco-throttle";
inline constexpr const char* xu4_fan = "xu4-fan-idle";
inline constexpr const char* powmon = "xu3-powmon";
inline constexpr const char* mali_sweep = "xu3-polybench-opencl";
inline constexpr const char* parboil = "xu3-parboil-gpu";
inline constexpr const char* web_browsing = "xu3-sumner-web";
inline constexpr const char* stressberry = "rpi-stressberry";
inline constexpr const char* xu3_tasks = "xu3-partsim-dvfs";
inline constexpr const char* orin_nano = "orin-nano-emc-corun";
inline constexpr const char* xavier = "jetson-bofl-dvfs";
inline constexpr const char* rk3399_networks = "rk3399-cnn-dvfs";
}  // namespace data_sets

DataSet load_data_set(const std::string& name);
/// The first file of a set, below the folder of data sets.
std::filesystem::path first_file_of(const std::string& name, const std::filesystem::path& data);

}  // namespace soctwin
