#include "platform-models/thermal/leaky_network.hpp"

#include "platform-models/power/power_model.hpp"

namespace soctwin {
namespace {

/// The furthest that exp(-t) lies from its chord between 0 and x, or between 0 and any less.
double bend_of_decay(double x) { return std::min(x * x / 8, 1.0); }

}  // namespace

LeakyNetwork::LeakyNetwork(const Thermal& thermal, ModalSolver solver, Celsius ambient)
    : thermal_{thermal},
      solver_{std::move(solver)},
      ambient_c_{ambient.value()},
      fan_level_{thermal.fan_level},
      size_{solver_.size()},
      width_{std::max<std::size_t>(fours_for(size_), 1)},
      decays_(recalled_steps_.size() * width_),
      low_c_(width_, {-HUGE_VAL - Four::Lanes{}}),
      high_c_(width_, {HUGE_VAL - Four::Lanes{}}),
      steady_(width_),
      next_amplitudes_(width_),
      next_nodes_c_(width_),
      outside_k_(width_) {
    for (const NodeId node : thermal.network.nodes.ids()) set_band(node, {});
    take_modes();
}

/// Takes over the solver's modes and its temperatures.
void LeakyNetwork::take_modes() {
    for (Fours* row : {&state_.amplitudes, &rates_hz_, &bends_, &background_}) row->assign(width_, {});
    // Rows are added four at a time, so zeros fill up the last four.
    for (Fours* rows : {&by_mode_, &by_node_}) rows->assign(4 * width_ * width_, {});
    nodes_c_.assign(width_ + 1, {ambient_c_ - Four::Lanes{}});
    const ThermalModes& modes = solver_.modes();
    for (std::size_t mode = 0; mode < size_; ++mode) {
        const Hertz rate = modes.rate[mode];
        double largest = 0;
        for (const NodeId node : thermal_.network.nodes.ids()) {
            const double shape = modes.shape[node.index() * size_ + mode];
            number_at(&by_mode_[mode * width_], node.index()) = shape;
            number_at(&by_node_[node.index() * width_], mode) = shape;
            number_at(background_.data(), mode) +=
                shape * thermal_.network.nodes[node].background.value() / rate.value();
            largest = std::max(largest, std::abs(shape));
        }
        number_at(state_.amplitudes.data(), mode) = solver_.amplitudes()[mode];
        number_at(rates_hz_.data(), mode) = rate.value();
        number_at(bends_.data(), mode) = largest * bend_of_decay(rate * thermal_.leakage_step);
    }
    for (std::size_t source = 0; source < source_count_; ++source) find_gains(source);
    recalled_steps_.fill(Seconds{-1});
    has_steady_state_ = has_temperatures_ = false;
}

void LeakyNetwork::find_gains(std::size_t source) {
    const std::size_t heated = sources_[source / 4].nodes[source % 4];
    if (heated >= size_) return;
    Four* gains = &gains_[source * width_];
    std::copy_n(&by_node_[heated * width_], width_, gains);
    for (const NodeId node : thermal_.network.nodes.ids()) {
        for (std::size_t at = 0; at < width_; ++at)
            gains[at].lanes += thermal_.network.nodes[node].supply_loss * by_node_[node.index() * width_ + at].lanes;
    }
    for (std::size_t mode = 0; mode < size_; ++mode) number_at(gains, mode) /= number_at(rates_hz_.data(), mode);
}

std::size_t LeakyNetwork::add_source(std::optional<NodeId> node, const PowerModel& model) {
    const std::size_t source = source_count_++;
    const std::size_t lane = source % 4;
    if (lane == 0) {
        sources_.emplace_back().nodes.fill(4 * width_);
        state_.sources.emplace_back();
        for (Fours* part : {&fixed_w_, &leakage_w_, &most_w_}) part->emplace_back();
        gains_.resize(4 * sources_.size() * width_);
    }
    peak_draws_.emplace_back();
    Sources& four = sources_.back();
    if (node) four.nodes[lane] = node->index();
    four.growth_per_k.lanes[lane] = leakage_exponent_per_k(model);
    find_gains(source);
    update_temperatures(width_);
    const Celsius start = std::min(Celsius{number_at(nodes_c_.data(), four.nodes[lane])}, thermal_.runaway);
    state_.sources.back().temperature_c.lanes[lane] = start.value();
    state_.sources.back().growth.lanes[lane] = leakage_growth(model, start);
    return source;
}

Watts LeakyNetwork::power(std::size_t source) const {
    const auto own = [&](const Fours& part) { return Watts{number_at(part.data(), source)}; };
    return PowerDraw{own(fixed_w_), own(leakage_w_), own(most_w_)}.at(
        state_.sources[source / 4].growth.lanes[source % 4]);
}

/// Heat flows only from hot to cold. So nodes that lie under a steady state, or under one that is raised by the same
/// amount everywhere, stay under it while they get no more than its power.
bool LeakyNetwork::stays_under(Celsius limit) {
    Fours amplitudes = background_;
    for (std::size_t source = 0; source < source_count_; ++source) {
        PowerDraw& peak = peak_draws_[source];
        peak.fixed = std::max(peak.fixed, Watts{number_at(fixed_w_.data(), source)});
        peak.leakage = std::max(peak.leakage, Watts{number_at(leakage_w_.data(), source)});
        const SourcesState& state = state_.sources[source / 4];
        const double rise_k = std::max(limit.value() - state.temperature_c.lanes[source % 4], 0.0);
        const double growth = std::exp(sources_[source / 4].growth_per_k.lanes[source % 4] * rise_k);
        const double power_w = peak.at(state.growth.lanes[source % 4] * growth).value();
        for (std::size_t at = 0; at < width_; ++at)
            amplitudes[at].lanes += power_w * gains_[source * width_ + at].lanes;
    }
    Fours steady_c(width_);
    find_temperatures(width_, amplitudes.data(), steady_c.data());
    update_temperatures(width_);
    double raised_k = 0;
    for (std::size_t node = 0; node < size_; ++node)
        raised_k = std::max(raised_k, number_at(nodes_c_.data(), node) - number_at(steady_c.data(), node));
    for (std::size_t node = 0; node < size_; ++node) {
        // Written so that a NaN fails too.
        if (!(number_at(steady_c.data(), node) + raised_k < limit.value())) return false;
    }
    return true;
}

PerNode<Celsius> LeakyNetwork::temperatures() {
    update_temperatures(width_);
    PerNode<Celsius> all(size_);
    for (const NodeId node : all.ids()) all[node] = Celsius{number_at(nodes_c_.data(), node.index())};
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
    ambient_c_ = ambient.value();
    take_modes();
    for (std::size_t at = 0; at < sources_.size(); ++at) {
        SourcesState& state = state_.sources[at];
        const Four before_c = state.temperature_c;
        for (std::size_t lane = 0; lane < 4; ++lane) {
            if (sources_[at].nodes[lane] >= size_) state.temperature_c.lanes[lane] = ambient_c_;
        }
        grow(state.growth, sources_[at].growth_per_k.lanes * (state.temperature_c.lanes - before_c.lanes));
    }
}

std::optional<NodeId> LeakyNetwork::runaway_node() const {
    for (std::size_t node = 0; node < size_; ++node) {
        // Written so that a NaN fails too.
        if (!(number_at(nodes_c_.data(), node) <= thermal_.runaway.value())) return NodeId{node};
    }
    return std::nullopt;
}

void LeakyNetwork::rewind() {
    state_ = marked_;
    has_steady_state_ = has_temperatures_ = false;
}

}  // namespace soctwin
