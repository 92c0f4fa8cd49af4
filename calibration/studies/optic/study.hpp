#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "calibration/studies/fitting/priors.hpp"
#include "common/units.hpp"

// The measurements of the OPTiC paper on a fanless Odroid-XU3, and the priors of the fits to them.
namespace soctwin::optic {

/// A run on the A15 cluster and the GPU together. The GPU is at its top clock.
struct CoRun {
    Hertz cpu_clock;
    double cpu_share = 0;
    Seconds time;
};

// Positions in `Kernel::co_runs`, which are the columns of the paper's tables.
inline constexpr std::size_t optimum = 0;
inline constexpr std::size_t optics_choice = 1;
/// Its share is not published, so it is taken to be `Kernel::share_by_speed`.
inline constexpr std::size_t top_clock = 2;
inline constexpr std::size_t co_runs_per_kernel = 3;

/// The governors of Table VI, by their names in soctwin.
inline constexpr std::array<const char*, 2> governors{"interactive", "miser-style"};

/// A row of Table VI.
struct GovernedTimes {
    struct UnderGovernor {
        /// On the better device alone.
        Seconds alone;
        Seconds together;
    };

    /// At OPTiC's choice of share and clock, under the performance governor.
    Seconds optics_choice;
    std::map<std::string, UnderGovernor> by_governor;
};

struct Kernel {
    std::string name;
    /// On four A15 cores, at the best clock, throttling included.
    Seconds cpu_alone;
    Seconds gpu_alone;
    /// Empty for a kernel of which only the single-device times are used.
    std::vector<CoRun> co_runs;
    std::optional<GovernedTimes> governed;
    /// The GPU's traffic as the DRAM's rail shows it, over what its misses would give.
    double gpu_traffic = 1;

    /// The CPU's share that would balance the two devices if each ran as fast as it does alone.
    double share_by_speed() const { return gpu_alone / (cpu_alone + gpu_alone); }
};

/// What the paper's text says of SYRK.
struct SyrkFacts {
    /// The CPU alone takes `time_at_both_clocks` at either of these.
    Hertz low_clock;
    Hertz high_clock;
    Seconds time_at_both_clocks;
    Seconds best_split_at_top_clock;
    Celsius trip;
    Celsius gpu_sensor;
};

struct Priors {
    LogNormalPrior cooling;
    LogNormalPrior dram_queueing;
    LogNormalPrior lower_priority_delay;
};

struct Study {
    std::vector<Kernel> kernels;
    /// The mean gain over the top clock with a split that ignores heat.
    double gain_over_top_clock = 0;
    SyrkFacts syrk;
    Priors priors;
};

/// Reads configs/studies/optic.yaml.
Study load_study();

}  // namespace soctwin::optic
