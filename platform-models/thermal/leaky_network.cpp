#include "platform-models/thermal/leaky_network.hpp"

#include <utility>

#include "common/hash.hpp"
#include "platform-models/power/power_model.hpp"
#include "platform-models/thermal/mode_sums.hpp"

namespace soctwin {

LeakyNetwork::LeakyNetwork(const Thermal& thermal, ModalSolver solver, Celsius ambient)
    : thermal_{thermal},
      solver_{std::move(solver)},
      fan_level_{thermal.fan_level},
      size_{solver_.size()},
      width_{in_fours(size_)},
      ambient_c_(in_fours(std::max(size_, thermal.sensors.size())), ambient.value()),
      decays_(recalled_steps_.size() * width_),
      later_amplitudes_(width_),
      nodes_c_(width_ + 1, ambient.value()),
      sensors_c_(in_fours(thermal.sensors.size())) {
    state_.steady.resize(width_);
    take_modes();
}

/// Takes over the solver's modes and its temperatures.
void LeakyNetwork::take_modes() {
    state_.amplitudes = solver_.amplitudes();
    state_.amplitudes.resize(width_);
    state_.has_steady = false;
    rates_hz_.assign(width_, 0);
    background_.assign(width_, 0);
    node_shapes_.assign(size_ * width_, 0);
    sensor_shapes_.assign(size_ * sensors_c_.size(), 0);
    const ThermalModes& modes = solver_.modes();
    for (std::size_t mode = 0; mode < size_; ++mode) {
        rates_hz_[mode] = modes.rate[mode].value();
        double* shape = &node_shapes_[mode * width_];
        for (const NodeId node : thermal_.network.nodes.ids()) {
            shape[node.index()] = modes.shape[node.index() * size_ + mode];
            background_[mode] +=
                shape[node.index()] * thermal_.network.nodes[node].background.value() / rates_hz_[mode];
        }
        for (std::size_t sensor = 0; sensor < thermal_.sensors.size(); ++sensor)
            sensor_shapes_[mode * sensors_c_.size() + sensor] = shape[thermal_.sensors[sensor].node.index()];
    }
    gains_.clear();
    for (const Source& source : sources_) add_gains(source.node);
    recalled_steps_.fill(Seconds{-1});
    update_temperatures();
}

void LeakyNetwork::add_gains(std::size_t node) {
    const std::size_t row = gains_.size();
    gains_.resize(row + width_);
    if (node >= size_) return;
    for (std::size_t mode = 0; mode < size_; ++mode) {
        const double* shape = &node_shapes_[mode * width_];
        double gain = shape[node];
        for (const NodeId other : thermal_.network.nodes.ids())
            gain += shape[other.index()] * thermal_.network.nodes[other].supply_loss;
        gains_[row + mode] = gain / rates_hz_[mode];
    }
}

std::size_t LeakyNetwork::add_source(std::optional<NodeId> node, const PowerModel& model) {
    const std::size_t source = sources_.size();
    add_gains(sources_.emplace_back(Source{node ? node->index() : width_}).node);
    for (Numbers* numbers :
         {&growth_per_k_, &sources_c_, &state_.temperatures_c, &state_.growths, &state_.powers_w, &state_.energies_j})
        numbers->resize(in_fours(source + 1));
    const Celsius start = std::min(Celsius{nodes_c_[sources_.back().node]}, thermal_.runaway);
    growth_per_k_[source] = leakage_exponent_per_k(model);
    state_.temperatures_c[source] = start.value();
    state_.growths[source] = leakage_growth(model, start);
    return source;
}

void LeakyNetwork::update_temperatures() {
    add_rows(nodes_c_.data(), ambient_c_.data(), node_shapes_.data(), state_.amplitudes.data(), size_, width_);
}

PerNode<Celsius> LeakyNetwork::temperatures() {
    update_temperatures();
    PerNode<Celsius> all(size_);
    for (const NodeId node : all.ids()) all[node] = Celsius{nodes_c_[node.index()]};
    return all;
}

void LeakyNetwork::set_fan_level(std::size_t level) {
    if (level == std::exchange(fan_level_, level)) return;
    solver_.set_fan_level(level);
    solver_.set_temperatures(temperatures());
    take_modes();
}

void LeakyNetwork::set_ambient(Celsius ambient) {
    solver_.set_ambient(ambient);
    solver_.set_temperatures(temperatures());
    std::fill(ambient_c_.begin(), ambient_c_.end(), nodes_c_.back() = ambient.value());
    take_modes();
    for (std::size_t source = 0; source < sources_.size(); ++source) {
        if (sources_[source].node < size_) continue;
        const double before_c = std::exchange(state_.temperatures_c[source], ambient.value());
        state_.growths[source] *= std::exp(growth_per_k_[source] * (ambient.value() - before_c));
        set_draws(source, {sources_[source].draw});
    }
}

inline const double* LeakyNetwork::steady() {
    if (!std::exchange(state_.has_steady, true))
        add_rows(state_.steady.data(), background_.data(), gains_.data(), state_.powers_w.data(), sources_.size(),
                 width_);
    return state_.steady.data();
}

inline const double* LeakyNetwork::decays(Seconds step) {
    const std::size_t slot = mixed_in(0, step.value()) >> (64 - recalled_step_bits);
    double* found = decays_.data() + slot * width_;
    if (std::exchange(recalled_steps_[slot], step) != step) find_decays(found, rates_hz_.data(), step.value(), width_);
    return found;
}

const std::vector<double>& LeakyNetwork::sensed_temperatures(Seconds later) {
    relax(later_amplitudes_.data(), state_.amplitudes.data(), steady(), decays(later), width_);
    add_rows(sensors_c_.data(), ambient_c_.data(), sensor_shapes_.data(), later_amplitudes_.data(), size_,
             sensors_c_.size());
    return sensors_c_;
}

void LeakyNetwork::advance(Seconds step) {
    relax(state_.amplitudes.data(), state_.amplitudes.data(), steady(), decays(step), width_);
    const double step_s = step.value();
    Numbers& energies_j = state_.energies_j;
    add_rows(energies_j.data(), energies_j.data(), state_.powers_w.data(), &step_s, 1, energies_j.size());
}

std::optional<NodeId> LeakyNetwork::update_leakage() {
    update_temperatures();
    const double runaway_c = thermal_.runaway.value();
    const std::size_t count = sources_.size();
    // Past the runaway temperature the run ends; leakage must not overflow first.
    for (std::size_t source = 0; source < count; ++source)
        sources_c_[source] = std::min(nodes_c_[sources_[source].node], runaway_c);
    grow(state_.growths.data(), growth_per_k_.data(), state_.temperatures_c.data(), sources_c_.data(),
         sources_c_.size());
    for (std::size_t source = 0; source < count; ++source)
        state_.powers_w[source] = sources_[source].draw.at(state_.growths[source]).value();
    state_.has_steady = false;
    for (std::size_t node = 0; node < size_; ++node) {
        // Written so that a NaN fails too.
        if (!(nodes_c_[node] <= runaway_c)) return NodeId{node};
    }
    return std::nullopt;
}

}  // namespace soctwin
