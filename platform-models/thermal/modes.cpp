#include "platform-models/thermal/modes.hpp"

#include <fmt/core.h>

#include <Eigen/Eigenvalues>
#include <map>

#include "common/error.hpp"
#include "platform-models/thermal/topology.hpp"

namespace soctwin {
namespace {

/// The slowest mode then still has about four good digits.
constexpr double widest_rate_ratio = 1e12;

ThermalModes modes_of(const std::vector<double>& conductance, const std::vector<double>& capacitance) {
    const auto size = static_cast<Eigen::Index>(capacitance.size());
    Eigen::VectorXd scale{size};
    for (Eigen::Index i = 0; i < size; ++i) scale[i] = 1 / std::sqrt(capacitance[static_cast<std::size_t>(i)]);
    // Scaling by the root of C keeps the problem symmetric.
    const Eigen::MatrixXd symmetric =
        scale.asDiagonal() * Eigen::Map<const Eigen::MatrixXd>{conductance.data(), size, size} * scale.asDiagonal();
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver{symmetric};
    if (solver.info() != Eigen::Success ||
        !(solver.eigenvalues()[0] * widest_rate_ratio > solver.eigenvalues()[size - 1])) {
        throw InputError{
            fmt::format("thermal: the network's time constants span more than the limit of {:g} to 1; "
                        "merge the nodes that have almost no capacitance or resistance",
                        widest_rate_ratio)};
    }

    ThermalModes modes;
    for (Eigen::Index i = 0; i < size; ++i) {
        modes.rate.emplace_back(solver.eigenvalues()[i]);
        for (Eigen::Index k = 0; k < size; ++k) modes.shape.push_back(scale[i] * solver.eigenvectors()(i, k));
    }
    return modes;
}

struct Decomposed {
    std::vector<double> conductance;
    std::vector<double> capacitance;
    ThermalModes modes;
};

}  // namespace

ThermalModes decompose(const ThermalNetwork& network, std::size_t fan_level) {
    if (network.nodes.empty()) return {};
    const std::vector<double> conductance = conductance_matrix(network, fan_level);
    std::vector<double> capacitance;
    for (const ThermalNode& node : network.nodes) capacitance.push_back(node.capacitance.value());
    // Most runs of a sweep or a search have the network of the run before.
    thread_local std::map<std::size_t, Decomposed> last_by_fan_level;
    Decomposed& last = last_by_fan_level[fan_level];
    if (last.conductance != conductance || last.capacitance != capacitance)
        last = {conductance, capacitance, modes_of(conductance, capacitance)};
    return last.modes;
}

}  // namespace soctwin
