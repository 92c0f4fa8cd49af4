#include "calibration/studies/fitting/posterior_mode.hpp"

#include <cmath>

namespace soctwin {
namespace {

/// The search stays within this many spreads of the prior's median, where 95 % of the prior lies.
constexpr double most_spreads = 2;

/// The logarithm of the constant over its prior's median.
Unknown unknown_of(const LogNormalPrior& prior) {
    Unknown unknown;
    unknown.least = -most_spreads * prior.log_spread;
    unknown.most = most_spreads * prior.log_spread;
    unknown.prior_spread = prior.log_spread;
    return unknown;
}

}  // namespace

FittedPlatform posterior_mode(Platform board, const std::vector<PlatformConstant>& constants,
                              std::size_t residual_count, const PlatformResiduals& residuals_of) {
    std::vector<Unknown> unknowns;
    unknowns.reserve(constants.size());
    for (const PlatformConstant& constant : constants) unknowns.push_back(unknown_of(constant.prior));
    const auto residuals = [&](const std::vector<double>& logs, std::vector<double>& out) {
        for (std::size_t i = 0; i < logs.size(); ++i)
            constants[i].set(board, constants[i].prior.median * std::exp(logs[i]));
        out = residuals_of(board);
    };
    const Solution solution = least_squares(unknowns, residual_count, residuals);
    FittedPlatform fit{board, {}};
    for (std::size_t i = 0; i < constants.size(); ++i) {
        const PlatformConstant& constant = constants[i];
        const double value = constant.prior.median * std::exp(solution.values[i]);
        constant.set(fit.board, value);
        fit.keys.push_back(fitted_key(constant.key, constant.dimension, value, value * solution.errors[i]));
    }
    return fit;
}

}  // namespace soctwin
