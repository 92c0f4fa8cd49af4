#include "calibration/fit/start_errors.hpp"

#include <Eigen/Cholesky>
#include <array>
#include <cmath>

namespace soctwin {
namespace {

/// In K² over all of a run's readings. It is weak, and mostly keeps a short run's solution defined.
constexpr double start_ridge = 0.3;

/// The nodes in the air, those and their neighbours, and all: a board, its package too, and the die too.
std::array<PerNode<bool>, 3> layers_of(const ThermalNetwork& network) {
    const PerNode<bool> outer = touches_air(network);
    PerNode<bool> next = outer;
    for (const ThermalLink& link : network.links) {
        if (link.to && (outer[link.from] || outer[*link.to])) next[link.from] = next[*link.to] = true;
    }
    return {outer, next, PerNode<bool>(outer.size(), true)};
}

}  // namespace

PerNode<bool> touches_air(const ThermalNetwork& network) {
    // A fan's own path is all but shut while the fan stands still.
    constexpr double least_share = 0.05;
    const auto conductance_of = [](const ThermalLink& link) { return link.to ? 0 : 1 / link.resistance[0].value(); };
    double to_air = 0;
    for (const ThermalLink& link : network.links) to_air += conductance_of(link);
    PerNode<bool> touches(network.nodes.size());
    for (const ThermalLink& link : network.links) {
        if (conductance_of(link) > least_share * to_air) touches[link.from] = true;
    }
    return touches;
}

// The errors are linear in the start, so this is a regression on the response to a kelvin more in each layer.
void remove_start_errors(const Thermal& thermal, const Timeline& line, const ThermalDrive& drive,
                         const ThermalStart& start, const std::vector<Series>& predicted, std::vector<Series>& errors) {
    std::vector<std::vector<Series>> warmer;
    for (const PerNode<bool>& layer : layers_of(thermal.network)) {
        ThermalStart shifted = start;
        for (const NodeId node : layer.ids()) shifted.nodes[node] = start.nodes[node] + Kelvin{layer[node] ? 1.0 : 0.0};
        warmer.push_back(predict_readings(thermal, line, drive, shifted));
    }
    const auto each_error = [&](const auto& visit) {
        for (std::size_t i = 0; i < errors.size(); ++i) {
            for (std::size_t step = 0; step < errors[i].size(); ++step) {
                const Eigen::Vector3d warm{warmer[0][i][step], warmer[1][i][step], warmer[2][i][step]};
                if (!std::isnan(errors[i][step])) visit(errors[i][step], (warm.array() - predicted[i][step]).matrix());
            }
        }
    };
    Eigen::Matrix3d normal = start_ridge * Eigen::Matrix3d::Identity();
    Eigen::Vector3d along = Eigen::Vector3d::Zero();
    each_error([&](double error, const Eigen::Vector3d& response) {
        normal += response * response.transpose();
        along += error * response;
    });
    const Eigen::Vector3d shift = normal.ldlt().solve(along);
    each_error([&](double& error, const Eigen::Vector3d& response) { error -= shift.dot(response); });
}

}  // namespace soctwin
