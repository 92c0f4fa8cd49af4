#include <ceres/cost_function.h>
#include <ceres/problem.h>
#include <ceres/solver.h>

#include "calibration/fit/solver/minimize.hpp"

namespace soctwin {
namespace {

class Cost final : public ceres::CostFunction {
public:
    explicit Cost(const Minimization& problem) : problem_{problem} {
        set_num_residuals(static_cast<int>(problem.residuals));
        mutable_parameter_block_sizes()->push_back(static_cast<int>(problem.least.size()));
    }

    bool Evaluate(const double* const* parameters, double* residuals, double** jacobians) const override {
        return problem_.evaluate(parameters[0], residuals, jacobians != nullptr ? jacobians[0] : nullptr);
    }

private:
    const Minimization& problem_;
};

}  // namespace

extern "C" Minimize soctwin_minimize;

bool soctwin_minimize(const Minimization& problem, std::vector<double>& point, std::string& failure) {
    ceres::Problem posed;
    posed.AddResidualBlock(new Cost{problem}, nullptr, point.data());
    for (std::size_t i = 0; i < point.size(); ++i) {
        posed.SetParameterLowerBound(point.data(), static_cast<int>(i), problem.least[i]);
        posed.SetParameterUpperBound(point.data(), static_cast<int>(i), problem.most[i]);
    }
    ceres::Solver::Options options;
    options.linear_solver_type = problem.uses_normal_equations ? ceres::DENSE_NORMAL_CHOLESKY : ceres::DENSE_QR;
    if (problem.first_radius > 0) options.initial_trust_region_radius = problem.first_radius;
    options.logging_type = ceres::SILENT;
    options.max_num_iterations = problem.most_iterations;
    options.function_tolerance = problem.tolerance;
    // With bounds Ceres would search along each step, at the cost of a Jacobian a point.
    options.max_num_line_search_step_size_iterations = 0;
    ceres::Solver::Summary summary;
    ceres::Solve(options, &posed, &summary);
    failure = summary.message;
    return summary.IsSolutionUsable();
}

}  // namespace soctwin
