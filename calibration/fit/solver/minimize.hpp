#pragma once

#include <functional>
#include <string>
#include <vector>

namespace soctwin {

/// A problem of bounded least squares, for libsoctwin-ceres.so. Ceres brings twenty libraries, which would double the
/// start of every command, so it is loaded only for a fit.
struct Minimization {
    std::size_t residuals = 0;
    /// The slopes have a row for each residual, and may be null. False if a number is not finite.
    std::function<bool(const double* point, double* residuals, double* slopes)> evaluate;
    std::vector<double> least;
    std::vector<double> most;
    bool uses_normal_equations = false;
    /// Of the trust region. 0 for the solver's own.
    double first_radius = 0;
    int most_iterations = 0;
    double tolerance = 0;
};

/// Moves `point` from the start to the solution. Returns false, with the reason in `failure`, if there is none.
using Minimize = bool(const Minimization& problem, std::vector<double>& point, std::string& failure);

inline constexpr const char* minimize_name = "soctwin_minimize";

}  // namespace soctwin
