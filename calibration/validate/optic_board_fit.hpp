#pragma once

#include <map>

#include "calibration/fit/least_squares.hpp"
#include "calibration/validate/optic_twin.hpp"
#include "common/text/quantity_text.hpp"

namespace soctwin::optic {

/// A platform key with its fitted value and standard error, as a file writes them.
struct FittedKey {
    std::string key;
    std::string value;
    std::string error;
};

struct BoardFit {
    Platform board;
    std::vector<FittedKey> keys;
};

struct Constant {
    std::string key;
    Dimension dimension;
    double prior;
    /// Of its logarithm.
    double spread;
    void (*set)(Platform&, double);
    /// For a fit on a grid, which is even in the logarithm.
    double least = 0;
    double most = 0;
    std::size_t points = 0;
};

/// The unknowns are the logarithms of the constants over their priors.
BoardFit fit_constants(Platform board, const std::vector<Constant>& constants, std::size_t residual_count,
                       const std::function<void(const Platform&, std::vector<double>&)>& misfits, FitSettings settings);

/// What OPTiC's times say of the three constants of its board that no other data show: its cooling, the GPU's
/// switching under its driver, and how DRAM latency rises with load. The platform's own values are not used.
///
/// Throttling makes times rough on a small scale, where a search for a minimum ends anywhere, so each constant is the
/// mean of its posterior on a fixed grid.
class BoardEvidence {
public:
    explicit BoardEvidence(Platform board);

    /// From the runs of every kernel but the one named.
    BoardFit fit(const std::string& held_out = "") const;

private:
    Platform board_;
    /// By kernel, half the sum of its squared misfits at each point of the grid.
    std::map<std::string, std::vector<double>> costs_;
};

/// Fits the Mali's page-walk time so that the uncorrected model comes nearest to the GPU-alone times.
BoardFit fit_page_walk(const Platform& board);

}  // namespace soctwin::optic
