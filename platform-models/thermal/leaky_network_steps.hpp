#pragma once

// The inner loop of a LeakyNetwork, which its callers inline.

#include "platform-models/thermal/leaky_network.hpp"

namespace soctwin {

/// sums = first + the sum over `count` rows of weight(row) * row, where `first(at)` is each four's start.
template <typename Width, typename First, typename Weight>
void sum_rows(Width width, Four* sums, const First& first, const Four* rows, std::size_t count, const Weight& weight) {
    if constexpr (std::is_integral_v<Width>) {
        for (std::size_t at = 0, end = width; at < end; ++at) {
            Four sum = first(at);
            for (std::size_t row = 0; row < count; ++row) sum.lanes += weight(row) * rows[row * width + at].lanes;
            sums[at] = sum;
        }
    } else {
        // These stay in registers.
        std::array<Four::Lanes, Width::value> held;
#pragma GCC unroll 4
        for (std::size_t at = 0; at < Width::value; ++at) held[at] = first(at).lanes;
#pragma GCC unroll 4
        for (std::size_t row = 0; row < count; ++row) {
#pragma GCC unroll 4
            for (std::size_t at = 0; at < Width::value; ++at) held[at] += weight(row) * rows[row * width + at].lanes;
        }
#pragma GCC unroll 4
        for (std::size_t at = 0; at < Width::value; ++at) sums[at].lanes = held[at];
    }
}

template <typename Width>
void LeakyNetwork::update_steady_state(Width width) {
    if (std::exchange(has_steady_state_, true)) return;
    next_step_.reset();
    const Four* from = background_.data();
    Four* steady = steady_.data();
    if (sources_.empty()) steady_ = background_;
    const Four* gains = gains_.data();
    std::size_t group = 0;
    for (Sources& four : sources_) {
        // As PowerDraw::at.
        four.power_w.lanes = fixed_w_[group].lanes + leakage_w_[group].lanes * state_.sources[group].growth.lanes;
        four.power_w.lower_to(most_w_[group++].lanes);
        sum_rows(
            width, steady, [&](std::size_t at) -> const Four& { return from[at]; }, gains, 4,
            [&](std::size_t source) { return number_at(&four.power_w, source); });
        from = steady;
        gains += 4 * width;
    }
}

template <typename Width>
const Four* LeakyNetwork::decays(Width width, Seconds step) {
    const std::size_t slot = mixed_in(0, step.value()) >> (64 - recalled_step_bits);
    Four* found = decays_.data() + slot * width;
    if (recalled_steps_[slot] == step) return found;
    recalled_steps_[slot] = step;
#pragma GCC unroll 4
    for (std::size_t at = 0, end = width; at < end; ++at)
        set_to_short_decay(found[at], step.value() * rates_hz_[at].lanes);
    // The fastest modes come last.
    for (std::size_t mode = size_;
         mode-- > 0 && step.value() * number_at(rates_hz_.data(), mode) > longest_short_decay;)
        number_at(found, mode) = std::exp(-step.value() * number_at(rates_hz_.data(), mode));
    return found;
}

template <typename Width>
void LeakyNetwork::find_temperatures(Width width, const Four* amplitudes, Four* temperatures_c) const {
    const Four ambient{ambient_c_ - Four::Lanes{}};
    sum_rows(
        width, temperatures_c, [&](std::size_t) -> const Four& { return ambient; }, by_mode_.data(), size_,
        [&](std::size_t mode) { return number_at(amplitudes, mode); });
}

template <typename Width>
bool LeakyNetwork::stays_in_bands(Width width, Seconds step) {
    update_steady_state(width);
    update_temperatures(width);
    next_step_ = step;
    const Four* decay = decays(width, step);
    Four bulge;
#pragma GCC unroll 4
    for (std::size_t at = 0, end = width; at < end; ++at) {
        Four away{state_.amplitudes[at].lanes - steady_[at].lanes};
        next_amplitudes_[at].lanes = steady_[at].lanes + away.lanes * decay[at].lanes;
        away.raise_to(-away.lanes);
        bulge.lanes += away.lanes * bends_[at].lanes;
    }
    bulge_k_ = bulge.sum();
    find_temperatures(width, next_amplitudes_.data(), next_nodes_c_.data());
    Four furthest{-HUGE_VAL - Four::Lanes{}};
#pragma GCC unroll 4
    for (std::size_t at = 0, end = width; at < end; ++at) {
        Four lowest{nodes_c_[at].lanes};
        Four highest{lowest.lanes};
        lowest.lower_to(next_nodes_c_[at].lanes);
        highest.raise_to(next_nodes_c_[at].lanes);
        Four outside{low_c_[at].lanes - lowest.lanes};
        outside.raise_to(highest.lanes - high_c_[at].lanes);
        outside_k_[at].lanes = outside.lanes;
        furthest.raise_to(outside.lanes);
    }
    return furthest.greatest() + bulge_k_ < 0;
}

template <typename Width>
Celsius LeakyNetwork::temperature(Width width, NodeId node, Seconds later) {
    update_steady_state(width);
    const Four* decay = decays(width, later);
    const Four* shape = &by_node_[node.index() * width];
    Four sum;
#pragma GCC unroll 4
    for (std::size_t at = 0, end = width; at < end; ++at) {
        const Four::Lanes steady = steady_[at].lanes;
        sum.lanes += (steady + (state_.amplitudes[at].lanes - steady) * decay[at].lanes) * shape[at].lanes;
    }
    return Celsius{ambient_c_ + sum.sum()};
}

template <typename Width>
void LeakyNetwork::advance(Width width, Seconds step) {
    update_steady_state(width);
    has_temperatures_ = next_step_ == step;
    next_step_.reset();
    if (has_temperatures_) {
        state_.amplitudes.swap(next_amplitudes_);
        nodes_c_.swap(next_nodes_c_);
    } else {
        const Four* decay = decays(width, step);
#pragma GCC unroll 4
        for (std::size_t at = 0, end = width; at < end; ++at) {
            Four::Lanes& amplitude = state_.amplitudes[at].lanes;
            amplitude = steady_[at].lanes + (amplitude - steady_[at].lanes) * decay[at].lanes;
        }
    }
    SourcesState* state = state_.sources.data();
    for (const Sources& four : sources_) state++->energy_j.lanes += four.power_w.lanes * step.value();
}

template <typename Width>
void LeakyNetwork::update_leakage(Width width) {
    update_temperatures(width);
    has_steady_state_ = false;
    const Four::Lanes runaway_c = thermal_.runaway.value() - Four::Lanes{};
    SourcesState* state = state_.sources.data();
    for (const Sources& four : sources_) {
        const auto node_c = [&](std::size_t source) { return number_at(nodes_c_.data(), four.nodes[source]); };
        Four now_c{Four::Lanes{node_c(0), node_c(1), node_c(2), node_c(3)}};
        // Past this the run ends; leakage must not overflow first.
        now_c.lower_to(runaway_c);
        grow(state->growth, four.growth_per_k.lanes * (now_c.lanes - state->temperature_c.lanes));
        state++->temperature_c.lanes = now_c.lanes;
    }
}

}  // namespace soctwin
