#pragma once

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
};

/// The unknowns are the logarithms of the constants over their priors.
BoardFit fit_constants(Platform board, const std::vector<Constant>& constants, std::size_t residual_count,
                       const std::function<void(const Platform&, std::vector<double>&)>& misfits, FitSettings settings);

/// Fits the three constants of OPTiC's board that no other data show (its cooling, the GPU's
/// switching under its driver, and how DRAM latency rises with load) to these kernels' runs. The values that
/// `board` has for them are not used.
BoardFit fit_board(const Platform& board, const std::vector<Kernel>& kernels);

/// Fits the Mali's page-walk time so that the uncorrected model comes nearest to the GPU-alone times.
BoardFit fit_page_walk(const Platform& board);

}  // namespace soctwin::optic
