#include "calibration/fit/least_squares.hpp"

#include <Eigen/Cholesky>

#include "calibration/fit/solver/minimize.hpp"
#include "common/error.hpp"
#include "common/files/companion.hpp"

namespace soctwin {
namespace {

/// QR is the more accurate solver, but past this size the normal equations are much faster.
constexpr std::size_t most_residuals_for_qr = 2000;
constexpr int most_solver_iterations = 100;
/// The first trust region of a cautious fit, in the units of the unknowns.
constexpr double cautious_radius = 0.3;
/// Gives an unknown that nothing constrains a huge error instead of an infinite one.
constexpr double ridge = 1e-9;

using Jacobian = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// The data's residuals, then one per unknown for its prior.
class ResidualCost {
public:
    ResidualCost(const std::vector<Unknown>& unknowns, std::size_t count, const Residuals& residuals,
                 FitSettings settings)
        : unknowns_{unknowns}, count_{count}, residuals_{residuals}, settings_{settings} {}

    Eigen::Index size() const { return static_cast<Eigen::Index>(count_ + unknowns_.size()); }

    bool evaluate(const double* values, double* residuals, double* jacobian) const {
        std::vector<double> point(values, values + unknowns_.size());
        Eigen::Map<Eigen::VectorXd> here{residuals, size()};
        here = at(point);
        if (jacobian == nullptr) return here.allFinite();
        Eigen::Map<Jacobian> slopes{jacobian, size(), static_cast<Eigen::Index>(point.size())};
        for (std::size_t i = 0; i < point.size(); ++i) {
            const double step = point[i] + settings_.step <= unknowns_[i].most ? settings_.step : -settings_.step;
            point[i] += step;
            slopes.col(static_cast<Eigen::Index>(i)) = (at(point) - here) / step;
            point[i] = values[i];
        }
        return here.allFinite() && slopes.allFinite();
    }

private:
    Eigen::VectorXd at(const std::vector<double>& point) const {
        std::vector<double> all(count_);
        residuals_(point, all);
        if (settings_.robust_beyond > 0) {
            for (double& each : all) each = softened(each, settings_.robust_beyond);
        }
        for (std::size_t i = 0; i < point.size(); ++i) {
            const Unknown& unknown = unknowns_[i];
            all.push_back(unknown.prior_spread > 0 ? (point[i] - unknown.prior) / unknown.prior_spread : 0);
        }
        return Eigen::Map<Eigen::VectorXd>{all.data(), size()};
    }

    const std::vector<Unknown>& unknowns_;
    std::size_t count_;
    const Residuals& residuals_;
    FitSettings settings_;
};

/// The sandwich estimate, which holds when neighbouring residuals are correlated.
Eigen::VectorXd variances_between(std::size_t stretches, const Jacobian& slopes, const Eigen::VectorXd& residuals,
                                  const Eigen::MatrixXd& covariance) {
    const Eigen::Index size = slopes.cols();
    const Eigen::Index count = slopes.rows() - size;
    const Eigen::Index length = count / static_cast<Eigen::Index>(stretches) + 1;
    Eigen::MatrixXd scatter = slopes.bottomRows(size).transpose() * slopes.bottomRows(size);
    for (Eigen::Index first = 0; first < count; first += length) {
        const Eigen::Index rows = std::min(length, count - first);
        const Eigen::VectorXd pull = slopes.middleRows(first, rows).transpose() * residuals.segment(first, rows);
        scatter += pull * pull.transpose();
    }
    return (covariance * scatter * covariance).diagonal();
}

void add_errors(const ResidualCost& cost, std::size_t stretches, Solution& solution) {
    const std::vector<double>& values = solution.values;
    const auto size = static_cast<Eigen::Index>(values.size());
    const Eigen::Index count = cost.size() - size;
    Eigen::VectorXd residuals{cost.size()};
    Jacobian slopes{cost.size(), size};
    cost.evaluate(values.data(), residuals.data(), slopes.data());
    const double misfit =
        residuals.head(count).squaredNorm() / static_cast<double>(std::max<Eigen::Index>(1, count - size));
    slopes.topRows(count) /= std::sqrt(std::max(1.0, misfit));
    const Eigen::MatrixXd identity = Eigen::MatrixXd::Identity(size, size);
    const Eigen::MatrixXd covariance = (slopes.transpose() * slopes + ridge * identity).ldlt().solve(identity);
    Eigen::VectorXd variances = covariance.diagonal().cwiseAbs();
    if (stretches > 0) {
        residuals /= std::sqrt(std::max(1.0, misfit));
        variances = variances.cwiseMax(variances_between(stretches, slopes, residuals, covariance));
    }
    for (const double variance : variances) solution.errors.push_back(std::sqrt(variance));
    solution.covariance.assign(covariance.data(), covariance.data() + covariance.size());
}

}  // namespace

Solution least_squares(const std::vector<Unknown>& unknowns, std::size_t residual_count, const Residuals& residuals,
                       const FitSettings& settings) {
    Solution solution;
    if (unknowns.empty()) return solution;
    for (const Unknown& unknown : unknowns)
        solution.values.push_back(std::clamp(unknown.start, unknown.least, unknown.most));

    const ResidualCost cost{unknowns, residual_count, residuals, settings};
    Minimization problem;
    problem.residuals = static_cast<std::size_t>(cost.size());
    problem.evaluate = [&](const double* point, double* found, double* slopes) {
        return cost.evaluate(point, found, slopes);
    };
    for (const Unknown& unknown : unknowns) {
        problem.least.push_back(unknown.least);
        problem.most.push_back(unknown.most);
    }
    problem.uses_normal_equations = residual_count > most_residuals_for_qr;
    problem.first_radius = settings.is_cautious ? cautious_radius : 0;
    problem.most_iterations = most_solver_iterations;
    problem.tolerance = settings.tolerance;
    static auto* const minimize =
        reinterpret_cast<Minimize*>(load_companion("libsoctwin-ceres.so", minimize_name, "libceres-dev"));
    if (std::string failure; !minimize(problem, solution.values, failure)) throw RunError{"the fit failed: " + failure};
    add_errors(cost, settings.stretches, solution);
    return solution;
}

}  // namespace soctwin
