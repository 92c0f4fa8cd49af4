#pragma once

#include "calibration/fit/least_squares.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin {

/// What is believed of a positive constant before the data, in base units.
struct LogNormalPrior {
    double median = 0;
    /// The standard deviation of the logarithm.
    double log_spread = 0;
    /// How many values `posterior_means` tries. A least-squares fit needs none.
    std::size_t grid_points = 0;
};

/// Reads `{median, log_spread, grid_points}`, where the last is optional. If `median` is given, the
/// file must leave it out.
LogNormalPrior read_log_normal_prior(const yaml::Value& value, Dimension dimension, std::optional<double> median = {});

/// Reads `{mean, spread, least, most}` as an unknown that starts at its mean.
Unknown read_normal_prior(const yaml::Value& value);

}  // namespace soctwin
