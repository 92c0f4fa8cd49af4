#pragma once

// For the counter fit's source files only: it brings in Eigen.
#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <vector>

#include "calibration/logs/run_table.hpp"
#include "platform-models/power/counter_model.hpp"

namespace soctwin::counter_design {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;
using Columns = std::vector<Index>;

/// Keeps columns that move together solvable, and moves no result.
constexpr double least_damping = 1e-9;

/// The design's columns: leakage, the clock, then each counter's capacitance and slope.
constexpr Index leakage_column = 0;
constexpr Index clock_column = 1;
inline Index capacitance_column(std::size_t counter) { return 2 + 2 * static_cast<Index>(counter); }
inline Index slope_column(std::size_t counter) { return capacitance_column(counter) + 1; }

inline double volts_of(const RunMeans& run) { return run.voltage.value_or(Volts{1}).value(); }
inline double hertz_of(const RunMeans& run) { return run.frequency.value_or(Hertz{}).value(); }
inline Celsius temperature_of(const RunMeans& run) {
    return run.temperature.value_or(CounterModel::reference_temperature);
}

template <typename Reading>
VectorXd per_run(const RunTable& table, const Reading& reading) {
    VectorXd values(table.runs.size());
    std::transform(table.runs.begin(), table.runs.end(), values.begin(), reading);
    return values;
}

inline VectorXd watts_of(const RunTable& table) {
    return per_run(table, [](const RunMeans& run) { return run.power.value(); });
}

/// The normal equations, which add up over runs.
struct Sums {
    MatrixXd products;
    VectorXd targets;

    Sums(const MatrixXd& design, const VectorXd& watts, const VectorXd& weights)
        : products{design.transpose() * weights.asDiagonal() * design},
          targets{design.transpose() * weights.cwiseProduct(watts)} {}

    /// Columns that are not chosen get 0. `damping` pulls the slopes towards 0.
    VectorXd solve(const Columns& chosen, double damping) const {
        const VectorXd scale =
            products.diagonal()(chosen).unaryExpr([](double d) { return d > 0 ? 1 / std::sqrt(d) : 0; });
        MatrixXd scaled = scale.asDiagonal() * MatrixXd{products(chosen, chosen)} * scale.asDiagonal();
        for (Index i = 0; i < scaled.rows(); ++i) {
            const Index column = chosen[static_cast<std::size_t>(i)];
            scaled(i, i) += least_damping + (column > clock_column && column % 2 == 1 ? damping : 0);
        }
        VectorXd coefficients = VectorXd::Zero(targets.size());
        coefficients(chosen) = scale.cwiseProduct(scaled.llt().solve(scale.cwiseProduct(targets(chosen))));
        return coefficients;
    }
};

}  // namespace soctwin::counter_design
