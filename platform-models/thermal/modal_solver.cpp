#include "platform-models/thermal/modal_solver.hpp"

#include <algorithm>
#include <cmath>

namespace soctwin {
namespace {

/// exp(-x). Between close events x is small, and the series is then as exact and several times as fast.
double decay_over(double x) {
    if (x > 0.01) return std::exp(-x);
    return 1 - x * (1 - x * (1.0 / 2 - x * (1.0 / 6 - x * (1.0 / 24 - x * (1.0 / 120 - x * (1.0 / 720))))));
}

}  // namespace

ModalSolver::ModalSolver(const ThermalNetwork& network, Celsius ambient, std::size_t fan_level)
    : ambient_{ambient},
      nodes_{network.nodes},
      fan_level_{fan_level},
      power_(nodes_.size()),
      state_(nodes_.size()),
      steady_state_(nodes_.size()),
      decay_(nodes_.size()) {
    for (std::size_t level = 0; level < network.fan_levels(); ++level) modes_.push_back(decompose(network, level));
}

void ModalSolver::set_fan_level(std::size_t level) {
    if (level == fan_level_) return;
    const PerNode<Celsius> before = temperatures();
    fan_level_ = level;
    set_temperatures(before);
    power_changed_ = true;
    last_step_ = Seconds{-1};
}

void ModalSolver::set_ambient(Celsius ambient) {
    const PerNode<Celsius> before = temperatures();
    ambient_ = ambient;
    set_temperatures(before);
}

void ModalSolver::update_steady_state() {
    if (!power_changed_) return;
    power_changed_ = false;
    const std::size_t count = size();
    std::fill(steady_state_.begin(), steady_state_.end(), 0.0);
    for (const NodeId node : nodes_.ids()) {
        const double heat_w = (power_[node] + nodes_[node].background).value();
        if (heat_w == 0) continue;
        const double* shape = &modes().shape[node.index() * count];
        for (std::size_t mode = 0; mode < count; ++mode) steady_state_[mode] += shape[mode] * heat_w;
    }
    for (std::size_t mode = 0; mode < count; ++mode) steady_state_[mode] /= modes().rate[mode].value();
}

void ModalSolver::advance(Seconds step) {
    update_steady_state();
    if (step != last_step_) {
        last_step_ = step;
        for (std::size_t mode = 0; mode < size(); ++mode) decay_[mode] = decay_over(modes().rate[mode] * step);
    }
    for (std::size_t mode = 0; mode < size(); ++mode) {
        state_[mode] = steady_state_[mode] + (state_[mode] - steady_state_[mode]) * decay_[mode];
    }
}

void ModalSolver::settle() {
    update_steady_state();
    state_ = steady_state_;
}

PerNode<Celsius> ModalSolver::temperatures() const {
    PerNode<Celsius> all(size());
    for (const NodeId node : nodes_.ids()) all[node] = temperature(node);
    return all;
}

void ModalSolver::set_temperatures(const PerNode<Celsius>& temperatures) {
    std::fill(state_.begin(), state_.end(), 0.0);
    for (const NodeId node : nodes_.ids()) {
        const Joules stored = nodes_[node].capacitance * (temperatures[node] - ambient_);
        for (std::size_t mode = 0; mode < size(); ++mode) {
            state_[mode] += modes().shape[node.index() * size() + mode] * stored.value();
        }
    }
}

}  // namespace soctwin
