#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "common/units.hpp"

// Measurements on a fanless Odroid-XU3 by S. Wang, G. Ananthanarayanan and T. Mitra, "OPTiC: Optimizing
// Collaborative CPU-GPU Computing on Mobile Devices with Thermal Constraints", IEEE TCAD.
namespace soctwin::optic {

/// The GPU is at 600 MHz throughout.
struct CoRun {
    Hertz cpu_clock;
    double cpu_share = 0;
    Seconds time;
};

/// Positions in `Kernel::co_runs`.
inline constexpr std::size_t optimum = 0;
inline constexpr std::size_t optics_choice = 1;
/// Its share is not published; we take the one that balances the two single-device times.
inline constexpr std::size_t top_clock = 2;

struct Kernel {
    std::string name;
    /// On four A15 cores, at the best clock, throttling included.
    Seconds cpu_alone;
    Seconds gpu_alone;
    /// Empty for the four kernels whose co-execution rows we do not use.
    std::vector<CoRun> co_runs;
};

/// Tables IV and V.
std::vector<Kernel> kernels();

/// What sections I and II say of SYRK.
namespace syrk {
inline constexpr std::array<Hertz, 2> equally_slow_clocks{megahertz(1400), megahertz(1900)};
inline constexpr Seconds time_at_those_clocks{34.3};
inline constexpr Seconds best_split_at_top_clock{24.61};
inline constexpr Celsius trip{75};
inline constexpr Celsius gpu_sensor{67};
}  // namespace syrk

}  // namespace soctwin::optic
