#pragma once

#include <array>

// Measurements on a cooled Odroid-XU3 by A. Prakash, S. Wang, A. E. Irimiea and T. Mitra, "Energy-Efficient
// Execution of Data-Parallel Applications on Heterogeneous Mobile Platforms", ICCD 2015.
namespace soctwin::prakash {

inline constexpr const char* board_name = "odroid-xu3-cooled";

/// With the A7 at 1400 MHz and the GPU at 600 MHz throughout.
struct BestEd2 {
    const char* name;
    double big_mhz;
    /// Of both clusters.
    double cpu_share;
};

/// Table II.
inline constexpr std::array<BestEd2, 13> best_ed2{{
    {"2dconv", 1000, 0.21},
    {"2mm", 1600, 0.37},
    {"3dconv", 1400, 0.29},
    {"3mm", 1400, 0.28},
    {"atax", 1200, 0.20},
    {"bicg", 1000, 0.22},
    {"corr", 1800, 0.52},
    {"covar", 1800, 0.52},
    {"gemm", 1000, 0.12},
    {"gesummv", 1600, 0.77},
    {"mvt", 1000, 0.30},
    {"syr2k", 1600, 0.71},
    {"syrk", 1600, 0.70},
}};

/// Mean time saved by splitting, at the top clocks, over the better of the CPU and the GPU.
inline constexpr double time_gain = 0.19;
/// Mean energy saved at the best ED² setting, over that split.
inline constexpr double energy_gain = 0.36;

}  // namespace soctwin::prakash
