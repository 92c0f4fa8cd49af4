#pragma once

#include "calibration/fit/least_squares.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin {

/// Values from `least` to `most` that are evenly spaced in the logarithm.
struct LogGrid {
    double least = 0;
    double most = 0;
    std::size_t points = 0;
};

/// What is believed of a positive constant before the data, in base units.
struct LogNormalPrior {
    double median = 0;
    /// The standard deviation of the logarithm.
    double log_spread = 0;
    /// The values that `posterior_means` tries. A least-squares fit needs none.
    LogGrid grid;
};

/// Reads `{median, log_spread, grid: {least, most, points}}`, where the grid is optional. If `median` is given, the
/// file must leave it out.
LogNormalPrior read_log_normal_prior(const yaml::Value& value, Dimension dimension, std::optional<double> median = {});

/// Reads `{mean, spread, least, most}` as an unknown that starts at its mean.
Unknown read_normal_prior(const yaml::Value& value);

}  // namespace soctwin
