#include "sim/analytic/regression.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <boost/math/special_functions/cardinal_b_spline.hpp>
#include <cmath>
#include <numeric>

namespace soctwin::analytic {
namespace {

constexpr std::size_t spline_segments = 5;
constexpr std::size_t splines_per_input = spline_segments + 3;
constexpr double bending_penalty = 0.05;
/// Settles the terms that the observations cannot tell apart, as when a mean rate equals its peak.
constexpr double size_penalty = 1e-7;
/// Per observation. It keeps products of related inputs tame away from the data.
constexpr double product_penalty = 1e-4;
/// An input that varies less than this does so only by rounding.
constexpr double least_relative_variance = 1e-18;

std::vector<double> spline_terms(const std::vector<double>& scaled) {
    std::vector<double> terms(scaled.size() * splines_per_input);
    for (std::size_t input = 0; input < scaled.size(); ++input) {
        const double along = scaled[input] * spline_segments;
        // The splines are centred on the segments' ends, with one more beyond each end of the range.
        for (std::size_t i = 0; i < splines_per_input; ++i) {
            terms[input * splines_per_input + i] =
                boost::math::cardinal_b_spline<3>(along + 1 - static_cast<double>(i));
        }
    }
    return terms;
}

std::vector<double> product_terms(const std::vector<double>& scaled) {
    std::vector<double> terms{1};
    for (const double input : scaled) {
        for (std::size_t i = 0, count = terms.size(); i < count; ++i) terms.push_back(terms[i] * (2 * input - 1));
    }
    return terms;
}

/// Weighted least squares, by its normal equations.
class LeastSquares {
public:
    explicit LeastSquares(std::size_t terms)
        : size_{static_cast<Eigen::Index>(terms)},
          matrix_{size_penalty * Eigen::MatrixXd::Identity(size_, size_)},
          right_{Eigen::VectorXd::Zero(size_)} {}

    void add(const std::vector<double>& terms, double output, double weight) {
        const Eigen::Map<const Eigen::VectorXd> row{terms.data(), size_};
        right_ += weight * output * row;
        matrix_.noalias() += weight * row * row.transpose();
    }

    std::vector<double> solve() const {
        const Eigen::VectorXd weights = matrix_.ldlt().solve(right_);
        return {weights.data(), weights.data() + size_};
    }

private:
    Eigen::Index size_;
    Eigen::MatrixXd matrix_;
    Eigen::VectorXd right_;
};

double weighted_sum(const std::vector<double>& weights, const std::vector<double>& terms) {
    return std::inner_product(weights.begin(), weights.end(), terms.begin(), 0.0);
}

}  // namespace

InputRanges::InputRanges(const std::vector<Observation>& observations)
    : least_{observations.at(0).inputs}, most_{least_} {
    for (const Observation& observation : observations) {
        for (std::size_t i = 0; i < least_.size(); ++i) {
            least_[i] = std::min(least_[i], observation.inputs[i]);
            most_[i] = std::max(most_[i], observation.inputs[i]);
        }
    }
}

std::vector<double> InputRanges::scaled(const std::vector<double>& inputs) const {
    std::vector<double> result(least_.size(), 0.5);
    for (std::size_t i = 0; i < result.size(); ++i) {
        const double span = most_[i] - least_[i];
        if (span > 1e-9 * std::abs(most_[i])) result[i] = std::clamp((inputs[i] - least_[i]) / span, 0.0, 1.0);
    }
    return result;
}

AdditiveModel::AdditiveModel(const std::vector<Observation>& observations) : ranges_{observations} {
    const std::size_t count = observations[0].inputs.size() * splines_per_input;
    LeastSquares problem{count};
    for (const Observation& each : observations)
        problem.add(spline_terms(ranges_.scaled(each.inputs)), each.output, each.weight);
    for (std::size_t first = 0; first < count; ++first) {
        if (first % splines_per_input + 2 >= splines_per_input) continue;
        std::vector<double> bend(count);
        bend[first] = bend[first + 2] = 1;
        bend[first + 1] = -2;
        problem.add(bend, 0, bending_penalty);
    }
    weights_ = problem.solve();
}

double AdditiveModel::operator()(const std::vector<double>& inputs) const {
    return weighted_sum(weights_, spline_terms(ranges_.scaled(inputs)));
}

InteractionModel::InteractionModel(const std::vector<Observation>& observations) : ranges_{observations} {
    const std::size_t count = std::size_t{1} << observations[0].inputs.size();
    LeastSquares problem{count};
    for (const Observation& each : observations)
        problem.add(product_terms(ranges_.scaled(each.inputs)), each.output, each.weight);
    for (std::size_t term = 1; term < count; ++term) {
        std::vector<double> alone(count);
        alone[term] = 1;
        problem.add(alone, 0, product_penalty * static_cast<double>(observations.size()));
    }
    weights_ = problem.solve();
}

double InteractionModel::operator()(const std::vector<double>& inputs) const {
    return weighted_sum(weights_, product_terms(ranges_.scaled(inputs)));
}

Line fit_line(const std::vector<Observation>& observations) {
    const auto count = static_cast<Eigen::Index>(observations.size());
    Eigen::ArrayXd x(count);
    Eigen::ArrayXd y(count);
    Eigen::ArrayXd share(count);
    for (Eigen::Index i = 0; i < count; ++i) {
        const Observation& each = observations[static_cast<std::size_t>(i)];
        x(i) = each.inputs[0];
        y(i) = each.output;
        share(i) = each.weight;
    }
    share /= share.sum();
    const double mean_x = (share * x).sum();
    const double mean_y = (share * y).sum();
    const double variance = (share * (x - mean_x).square()).sum();
    const double covariance = (share * (x - mean_x) * (y - mean_y)).sum();
    const double slope = variance > least_relative_variance * mean_x * mean_x ? covariance / variance : 0;
    return {mean_y - slope * mean_x, slope};
}

}  // namespace soctwin::analytic
