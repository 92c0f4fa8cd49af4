#include "platform-models/thermal/leaky_network.hpp"

#include <Eigen/Core>
#include <cstring>

#include "common/hash.hpp"
#include "platform-models/power/power_model.hpp"

namespace soctwin {
namespace {

using Four = Eigen::Array4d;

Eigen::Map<Four> four(double* first) { return Eigen::Map<Four>{first}; }
Eigen::Map<const Four> four(const double* first) { return Eigen::Map<const Four>{first}; }

/// Up to these, the short forms of exp(-x) and of exp(x) below are right to 13 digits.
constexpr double longest_short_decay = 0.5;
constexpr double largest_small_growth = 1.0 / 32;

/// Padé's approximant of degree 5.
Four short_decay(const Four& x) {
    const Four square = x * x;
    const Four even = 30240 + square * (3360 + square * 30);
    const Four odd = x * (15120 + square * (420 + square));
    return (even - odd) / (even + odd);
}

double small_growth(double x) {
    const double square = x * x;
    return 1 + x + square * (1.0 / 2 + x * (1.0 / 6) + square * (1.0 / 24 + x * (1.0 / 120) + square * (1.0 / 720)));
}

}  // namespace

LeakyNetwork::LeakyNetwork(const Thermal& thermal, ModalSolver solver, Celsius ambient)
    : thermal_{thermal},
      solver_{std::move(solver)},
      ambient_{ambient},
      fan_level_{thermal.fan_level},
      size_{solver_.size()},
      width_{(size_ + 3) / 4 * 4},
      rises_k_(width_),
      decays_(recalled_steps_.size() * width_) {
    state_.steady.resize(width_);
    take_modes({});
}

/// Takes over the solver's modes, at these temperatures or else at its own.
void LeakyNetwork::take_modes(const PerNode<Celsius>& temperatures) {
    if (!temperatures.empty()) solver_.set_temperatures(temperatures);
    state_.amplitudes = solver_.amplitudes();
    state_.amplitudes.resize(width_);
    for (std::vector<double>* row : {&rates_hz_, &reach_, &background_}) row->assign(width_, 0);
    for (std::vector<double>* rows : {&by_node_, &by_mode_, &gains_}) rows->assign(size_ * width_, 0);
    const ThermalModes& modes = solver_.modes();
    for (std::size_t mode = 0; mode < size_; ++mode) {
        const double rate_hz = rates_hz_[mode] = modes.rate[mode].value();
        double by_regulators = 0;
        for (std::size_t node = 0; node < size_; ++node) {
            const ThermalNode& described = thermal_.network.nodes[NodeId{node}];
            const double shape = modes.shape[node * size_ + mode];
            by_node_[node * width_ + mode] = by_mode_[mode * width_ + node] = shape;
            reach_[mode] = std::max(reach_[mode], std::abs(shape));
            background_[mode] += shape * described.background.value() / rate_hz;
            by_regulators += shape * described.supply_loss;
        }
        for (std::size_t node = 0; node < size_; ++node)
            gains_[node * width_ + mode] = (by_node_[node * width_ + mode] + by_regulators) / rate_hz;
    }
    recalled_steps_.fill(Seconds{-1});
    update_steady_state();
}

std::size_t LeakyNetwork::add_source(std::optional<NodeId> node, const PowerModel& model) {
    sources_.push_back({node, &model, std::log(2.0) / model.leakage.doubling.value()});
    const Celsius start = node ? temperature(*node) : ambient_;
    state_.sources.push_back({start, leakage_growth(model, start)});
    return sources_.size() - 1;
}

void LeakyNetwork::set_draw(std::size_t source, const PowerDraw& draw) {
    Source& changed = sources_[source];
    SourceState& state = state_.sources[source];
    changed.draw = draw;
    const Watts before = std::exchange(state.power, draw.at(state.growth));
    if (!changed.node) return;
    // The rounding that these sums gather goes at the next leakage step.
    const double more_w = (state.power - before).value();
    const double* gain = &gains_[changed.node->index() * width_];
    double* steady = state_.steady.data();
    for (std::size_t first = 0, width = width_; first < width; first += 4)
        four(steady + first) += more_w * four(gain + first);
}

void LeakyNetwork::update_steady_state() {
    const SourceState* states = state_.sources.data();
    for (std::size_t first = 0; first < width_; first += 4) {
        Four sum = four(&background_[first]);
        const SourceState* state = states;
        for (const Source& source : sources_) {
            if (source.node) sum += state->power.value() * four(&gains_[source.node->index() * width_ + first]);
            ++state;
        }
        four(&state_.steady[first]) = sum;
    }
}

PerNode<Celsius> LeakyNetwork::temperatures() {
    PerNode<Celsius> all(size_);
    for (const NodeId node : all.ids()) all[node] = temperature(node);
    return all;
}

void LeakyNetwork::set_fan_level(std::size_t level) {
    if (level == std::exchange(fan_level_, level)) return;
    const PerNode<Celsius> before = temperatures();
    solver_.set_fan_level(level);
    take_modes(before);
}

void LeakyNetwork::set_ambient(Celsius ambient) {
    const PerNode<Celsius> before = temperatures();
    solver_.set_ambient(ambient_ = ambient);
    for (std::size_t source = 0; source < sources_.size(); ++source) {
        if (sources_[source].node) continue;
        state_.sources[source].growth = leakage_growth(*sources_[source].model, ambient);
        set_draw(source, sources_[source].draw);
    }
    take_modes(before);
}

const double* LeakyNetwork::decay(Seconds step) {
    const double step_s = step.value();
    std::uint64_t bits = 0;
    std::memcpy(&bits, &step_s, sizeof bits);
    const std::size_t slot = bits * golden_ratio >> (64 - recalled_step_bits);
    double* decays = decays_.data() + slot * width_;
    if (recalled_steps_[slot] == step) return decays;
    recalled_steps_[slot] = step;
    const double* rates_hz = rates_hz_.data();
    for (std::size_t first = 0, width = width_; first < width; first += 4)
        four(decays + first) = short_decay(step_s * four(rates_hz + first));
    // The fastest modes come last.
    for (std::size_t mode = size_; mode-- > 0 && rates_hz[mode] * step_s > longest_short_decay;)
        decays[mode] = std::exp(-rates_hz[mode] * step_s);
    return decays;
}

Kelvin LeakyNetwork::swing(Seconds step) {
    const double* decays = decay(step);
    Four sum = Four::Zero();
    for (std::size_t first = 0; first < width_; first += 4) {
        sum += (four(&state_.amplitudes[first]) - four(&state_.steady[first])).abs() * (1 - four(decays + first)) *
               four(&reach_[first]);
    }
    return Kelvin{sum.sum()};
}

Celsius LeakyNetwork::temperature(NodeId node, Seconds later) {
    const double* decays = decay(later);
    const double* shape = &by_node_[node.index() * width_];
    Four sum = Four::Zero();
    for (std::size_t first = 0; first < width_; first += 4) {
        const Four steady = four(&state_.steady[first]);
        sum += (steady + (four(&state_.amplitudes[first]) - steady) * four(decays + first)) * four(shape + first);
    }
    return std::min(ambient_ + Kelvin{sum.sum()}, thermal_.runaway);
}

void LeakyNetwork::advance(Seconds step) {
    const double* decays = decay(step);
    const double* steady = state_.steady.data();
    double* amplitudes = state_.amplitudes.data();
    for (std::size_t first = 0, width = width_; first < width; first += 4) {
        const Four target = four(steady + first);
        four(amplitudes + first) = target + (four(amplitudes + first) - target) * four(decays + first);
    }
    for (SourceState& source : state_.sources) source.energy += source.power * step;
}

std::optional<NodeId> LeakyNetwork::update_leakage() {
    for (std::size_t first = 0; first < width_; first += 4) {
        Four sum = Four::Zero();
        for (std::size_t mode = 0; mode < size_; ++mode)
            sum += state_.amplitudes[mode] * four(&by_mode_[mode * width_ + first]);
        four(&rises_k_[first]) = sum;
    }
    const Celsius ambient = ambient_;
    const Celsius runaway = thermal_.runaway;
    SourceState* next = state_.sources.data();
    for (const Source& source : sources_) {
        SourceState& state = *next++;
        if (!source.node) continue;
        const Celsius now = std::min(ambient + Kelvin{rises_k_[source.node->index()]}, runaway);
        const double exponent = source.growth_per_k * (now - std::exchange(state.temperature, now)).value();
        state.growth = std::abs(exponent) <= largest_small_growth ? state.growth * small_growth(exponent)
                                                                  : leakage_growth(*source.model, now);
        state.power = source.draw.at(state.growth);
    }
    update_steady_state();
    for (std::size_t node = 0; node < size_; ++node) {
        // Written so that a NaN fails too.
        if (!(ambient + Kelvin{rises_k_[node]} <= runaway)) return NodeId{node};
    }
    return std::nullopt;
}

}  // namespace soctwin
