#pragma once

#include "calibration/studies/clocks/grids.hpp"
#include "calibration/studies/fitting/platform_constant.hpp"

namespace soctwin::clocks {

/// Fits the Xavier's power constants to the energies of every program but the one named. The board's own values for
/// them are not used.
FittedPlatform fit_xavier_power(const Platform& board, const Grids& grids, const std::string& held_out = "");

/// The Orin's programs, each inferred from its runs without CPU traffic, and their runs with it.
class OrinContention {
public:
    OrinContention(const Platform& board, const std::filesystem::path& data);

    const std::vector<OrinCoRun>& co_runs() const { return co_runs_; }
    /// What a written byte costs the bus, from the co-runs of every program but the one named.
    FittedPlatform fit(const std::string& held_out = "") const;
    Seconds predict(const OrinCoRun& run, const Platform& board) const;
    /// The measured time at the same clocks without CPU traffic.
    Seconds time_alone(const OrinCoRun& run) const;

private:
    Platform board_;
    Grids grids_;
    std::vector<OrinCoRun> co_runs_;
    std::map<std::string, Scenario> twins_;
};

}  // namespace soctwin::clocks
