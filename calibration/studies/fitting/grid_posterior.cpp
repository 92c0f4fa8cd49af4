#include "calibration/studies/fitting/grid_posterior.hpp"

#include <algorithm>
#include <cmath>

namespace soctwin {
namespace {

/// Every grid reaches this many spreads to either side of its prior, so that none can lean towards the data.
constexpr double grid_reach = 2.5;

/// For each constant, its distance from the prior's median, in spreads.
using GridPoint = std::vector<double>;

std::vector<GridPoint> grid_of(const std::vector<PlatformConstant>& constants) {
    std::vector<GridPoint> points{{}};
    for (const PlatformConstant& constant : constants) {
        const std::size_t count = constant.prior.grid_points;
        if (count == 0) throw InputError{"the prior of " + constant.key + " needs a grid"};
        std::vector<GridPoint> extended;
        for (const GridPoint& point : points) {
            for (std::size_t i = 0; i < count; ++i) {
                const double along = static_cast<double>(i) / static_cast<double>(count - 1);
                extended.emplace_back(point).push_back(grid_reach * (2 * along - 1));
            }
        }
        points = std::move(extended);
    }
    return points;
}

double value_at(const LogNormalPrior& prior, double spreads) {
    return prior.median * std::exp(spreads * prior.log_spread);
}

}  // namespace

std::vector<double> costs_on_grid(Platform board, const std::vector<PlatformConstant>& constants,
                                  const PlatformResiduals& residuals_of) {
    std::vector<double> costs;
    for (const GridPoint& point : grid_of(constants)) {
        for (std::size_t i = 0; i < point.size(); ++i) constants[i].set(board, value_at(constants[i].prior, point[i]));
        double& cost = costs.emplace_back();
        for (const double residual : residuals_of(board)) cost += residual * residual / 2;
    }
    return costs;
}

FittedPlatform posterior_means(Platform board, const std::vector<PlatformConstant>& constants,
                               std::vector<double> costs) {
    const std::vector<GridPoint> grid = grid_of(constants);
    // Adding the priors' costs turns the likelihood into the posterior.
    for (std::size_t k = 0; k < grid.size(); ++k) {
        for (const double spreads : grid[k]) costs[k] += spreads * spreads / 2;
    }
    // Weights are taken relative to the best point, so that they do not underflow.
    const double least_cost = *std::min_element(costs.begin(), costs.end());
    FittedPlatform fit{std::move(board), {}};
    for (std::size_t i = 0; i < constants.size(); ++i) {
        double total_weight = 0;
        double sum = 0;
        double sum_of_squares = 0;
        for (std::size_t k = 0; k < grid.size(); ++k) {
            const double weight = std::exp(least_cost - costs[k]);
            total_weight += weight;
            sum += weight * grid[k][i];
            sum_of_squares += weight * std::pow(grid[k][i], 2);
        }
        const PlatformConstant& constant = constants[i];
        const double mean = sum / total_weight;
        const double deviation = std::sqrt(std::abs(sum_of_squares / total_weight - mean * mean));
        const double value = value_at(constant.prior, mean);
        constant.set(fit.board, value);
        fit.keys.push_back(
            fitted_key(constant.key, constant.dimension, value, value * constant.prior.log_spread * deviation));
    }
    return fit;
}

}  // namespace soctwin
