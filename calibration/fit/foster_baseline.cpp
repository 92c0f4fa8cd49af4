#include "calibration/fit/foster_baseline.hpp"

#include <Eigen/Cholesky>
#include <array>
#include <cmath>

#include "calibration/compare/heat_input.hpp"
#include "common/error.hpp"

namespace soctwin {
namespace {

constexpr std::array<double, 4> time_constants_s{0.4, 3, 30, 200};
/// Keeps the weights of sources that barely vary small.
constexpr double weight_ridge = 0.1;

/// What a series is off by at the start is heat stored in the slowest stage, and fades with it.
Eigen::MatrixXd less_start(const Eigen::MatrixXd& series, const Timeline& line) {
    const Eigen::ArrayXd time_s = Eigen::Map<const Eigen::ArrayXd>{line.time_s.data(), series.rows()};
    const Eigen::VectorXd fading = ((time_s[0] - time_s) / time_constants_s.back()).exp();
    return series -
           fading * series.topRows(static_cast<Eigen::Index>(line.steps_within(start_window))).colwise().mean();
}

/// Starts settled at the first seconds' mean.
Series low_passed(Series values, const Timeline& line, double time_constant_s) {
    const auto known = static_cast<std::ptrdiff_t>(line.steps_within(start_window));
    double state = mean_of({values.begin(), values.begin() + known});
    for (std::size_t step = 0; step < values.size(); ++step) {
        const double length_s = step == 0 ? 0 : line.time_s[step] - line.time_s[step - 1];
        values[step] = state += (state - values[step]) * std::expm1(-length_s / time_constant_s);
    }
    return values;
}

Eigen::MatrixXd as_columns(const std::vector<Series>& columns) {
    Eigen::MatrixXd matrix{columns.front().size(), columns.size()};
    for (Eigen::Index i = 0; i < matrix.cols(); ++i) {
        const Series column = without_gaps(columns[static_cast<std::size_t>(i)]);
        if (column.empty()) throw RunError{"the Foster baseline needs readings of every sensor"};
        matrix.col(i) = Eigen::Map<const Eigen::VectorXd>{column.data(), matrix.rows()};
    }
    return matrix;
}

/// 1, each node's heat through the fastest filter, and the devices' total through the slower ones.
Eigen::MatrixXd terms_of(const Platform& platform, const Timeline& line) {
    const HeatInput input = heat_input(platform, line, {});
    std::vector<Series> terms{Series(line.steps(), 1.0)};
    Series total_w(line.steps());
    for (std::size_t node = 0; node < input.nodes; ++node) {
        if (platform.thermal.network.nodes[NodeId{node}].background > Watts{}) continue;
        Series heat_w(line.steps());
        for (std::size_t step = 0; step < line.steps(); ++step) {
            heat_w[step] = input.row(step)[node].value();
            total_w[step] += heat_w[step];
        }
        terms.push_back(low_passed(heat_w, line, time_constants_s.front()));
    }
    for (std::size_t i = 1; i < time_constants_s.size(); ++i)
        terms.push_back(low_passed(total_w, line, time_constants_s.at(i)));
    return less_start(as_columns(terms), line);
}

}  // namespace

Kelvin foster_rmse(const Platform& platform, const std::vector<Timeline>& training, const Timeline& test) {
    const Eigen::MatrixXd test_terms = terms_of(platform, test);
    const Eigen::MatrixXd measured = less_start(as_columns(test.readings_c), test);
    Eigen::MatrixXd normal = weight_ridge * Eigen::MatrixXd::Identity(test_terms.cols(), test_terms.cols());
    Eigen::MatrixXd moments = Eigen::MatrixXd::Zero(test_terms.cols(), measured.cols());
    for (const Timeline& line : training) {
        const Eigen::MatrixXd terms = terms_of(platform, line);
        normal += terms.transpose() * terms;
        moments += terms.transpose() * less_start(as_columns(line.readings_c), line);
    }
    const Eigen::ArrayXXd errors = test_terms * normal.ldlt().solve(moments) - measured;
    return Kelvin{errors.square().colwise().mean().sqrt().mean()};
}

}  // namespace soctwin
