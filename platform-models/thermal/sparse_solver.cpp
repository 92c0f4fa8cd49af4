#include "platform-models/thermal/sparse_solver.hpp"

#include <Eigen/SparseCholesky>
#include <array>
#include <cmath>

#include "common/error.hpp"

// With u the rise over ambient, C du/dt = P - G u. Let s be a fixed share of the step h, and Z = (C + s G)^-1 C, whose
// eigenvalues z lie between 0 and 1. The exact step is then
//
//     u' = u + g(Z) (C + s G)^-1 s (P - G u),    g(z) = (1 - exp(-(h / s) (1 - z) / z)) / (1 - z).
//
// g is smooth from 0 to 1, so a short Chebyshev series stands for it, and each term costs one solve.
namespace soctwin {
namespace {

using Matrix = Eigen::SparseMatrix<double>;
using Factors = Eigen::SimplicialLDLT<Matrix>;
using Vector = Eigen::VectorXd;

constexpr std::size_t terms = 18;
/// The share with which that many terms err least.
constexpr double share_of_step = 0.08;

std::array<double, terms> chebyshev_series() {
    std::array<double, terms> series{};
    for (std::size_t node = 0; node < terms; ++node) {
        const double angle = M_PI * (static_cast<double>(node) + 0.5) / terms;
        const double z = (std::cos(angle) + 1) / 2;
        const double g = -std::expm1(-(1 - z) / z / share_of_step) / (1 - z);
        for (std::size_t k = 0; k < terms; ++k)
            series[k] += (k == 0 ? 1 : 2) * g * std::cos(static_cast<double>(k) * angle) / terms;
    }
    return series;
}

Matrix conductance_of(const ThermalNetwork& network) {
    std::vector<Eigen::Triplet<double>> entries;
    for (const ThermalLink& link : network.links) {
        const double conductance = 1 / link.resistance.front().value();
        const auto from = static_cast<int>(link.from.index());
        entries.emplace_back(from, from, conductance);
        if (!link.to) continue;
        const auto to = static_cast<int>(link.to->index());
        entries.emplace_back(to, to, conductance);
        entries.emplace_back(from, to, -conductance);
        entries.emplace_back(to, from, -conductance);
    }
    const auto size = static_cast<Eigen::Index>(network.nodes.size());
    Matrix matrix{size, size};
    matrix.setFromTriplets(entries.begin(), entries.end());
    return matrix;
}

void factorise(const Matrix& matrix, Factors& factors) {
    if (factors.compute(matrix).info() != Eigen::Success)
        throw InputError{"thermal: the network cannot be solved; check that each node has a path to the air"};
}

Eigen::Map<Vector> as_vector(std::vector<double>& values) {
    return {values.data(), static_cast<Eigen::Index>(values.size())};
}

}  // namespace

struct SparseSolver::Matrices {
    Matrix conductance;
    Vector capacitance;
    Vector background;
    /// Of C + s G, for `step`.
    Factors factors;
    Seconds step{-1};
};

SparseSolver::SparseSolver(const ThermalNetwork& network, Celsius ambient)
    : ambient_{ambient},
      power_w_(network.nodes.size()),
      rise_k_(network.nodes.size()),
      matrices_{std::make_unique<Matrices>()} {
    matrices_->conductance = conductance_of(network);
    matrices_->capacitance.resize(matrices_->conductance.rows());
    matrices_->background.resize(matrices_->conductance.rows());
    Eigen::Index row = 0;
    for (const ThermalNode& node : network.nodes) {
        matrices_->capacitance[row] = node.capacitance.value();
        matrices_->background[row++] = node.background.value();
    }
}

SparseSolver::~SparseSolver() = default;

void SparseSolver::advance(Seconds step) {
    static const std::array<double, terms> series = chebyshev_series();
    Matrices& all = *matrices_;
    const double shift_s = share_of_step * step.value();
    if (step != all.step) {
        Matrix shifted = shift_s * all.conductance;
        shifted.diagonal() += all.capacitance;
        factorise(shifted, all.factors);
        all.step = step;
    }
    Eigen::Map<Vector> rise = as_vector(rise_k_);
    const Vector heat = shift_s * (as_vector(power_w_) + all.background - all.conductance * rise);
    Vector term = all.factors.solve(heat);
    Vector before = Vector::Zero(term.size());
    for (std::size_t k = 0; k + 1 < terms; ++k) {
        rise += series[k] * term;
        // The recurrence of the Chebyshev polynomials, in 2 Z - 1.
        const Vector stored = all.capacitance.cwiseProduct(term);
        const Vector moved = all.factors.solve(stored);
        before = (k == 0 ? 1.0 : 2.0) * (2 * moved - term) - before;
        before.swap(term);
    }
    rise += series.back() * term;
}

void SparseSolver::settle() {
    Factors factors;
    factorise(matrices_->conductance, factors);
    const Vector heat = as_vector(power_w_) + matrices_->background;
    const Vector rise = factors.solve(heat);
    as_vector(rise_k_) = rise;
}

void SparseSolver::set_temperatures(const PerNode<Celsius>& temperatures) {
    for (const NodeId node : temperatures.ids()) rise_k_[node.index()] = (temperatures[node] - ambient_).value();
}

}  // namespace soctwin
