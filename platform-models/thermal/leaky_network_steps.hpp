#pragma once

// The inner loop of a LeakyNetwork, which its callers inline.

#include "platform-models/thermal/leaky_network.hpp"

namespace soctwin {

template <typename Width>
void LeakyNetwork::find_steady_state(Width width, Four* steady) {
    copy_fours(width, background_.data(), steady);
    const Four* gains = gains_.data();
    std::size_t group = 0;
    for (Sources& four : sources_) {
        // As PowerDraw::at.
        Four power_w{fixed_w_[group].lanes + leakage_w_[group].lanes * state_.sources[group].growth.lanes};
        power_w.lower_to(most_w_[group++].lanes);
        four.power_w.lanes = power_w.lanes;
        add_rows(width, steady, gains, power_w);
        gains += 4 * width;
    }
}

template <typename Width>
void LeakyNetwork::update_steady_state(Width width) {
    if (std::exchange(has_steady_state_, true)) return;
    Row<Width> steady{steady_};
    find_steady_state(width, steady.data());
    copy_fours(width, steady.data(), steady_.data());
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
    const Four& ambient_c = nodes_c_[width];
    const std::size_t last = width - 1;
    const Four* last_rows = &by_mode_[4 * last * width];
    // A board with nine nodes would spend a quarter of this on rows of zeros.
    const bool has_one_left = size_ % 4 == 1;
#pragma GCC unroll 4
    for (std::size_t at = 0, end = width; at < end; ++at) temperatures_c[at].lanes = ambient_c.lanes;
    if (has_one_left) {
#pragma GCC unroll 4
        for (std::size_t at = 0, end = width; at < end; ++at)
            temperatures_c[at].lanes += amplitudes[last].lanes[0] * last_rows[at].lanes;
    } else {
        add_rows(width, temperatures_c, last_rows, amplitudes[last]);
    }
#pragma GCC unroll 4
    for (std::size_t at = 0; at < last; ++at)
        add_rows(width, temperatures_c, &by_mode_[4 * at * width], amplitudes[at]);
}

template <typename Width>
std::uint64_t LeakyNetwork::take_quiet_steps(Width width, Seconds step, std::uint64_t most) {
    update_temperatures(width);
    const Four* decay = decays(width, step);
    for (std::uint64_t taken = 0;;) {
        Row<Width> steady{steady_};
        Row<Width> amplitudes{next_amplitudes_};
        Row<Width> nodes_c{next_nodes_c_};
        Row<Width> outside_k{outside_k_};
        find_steady_state(width, steady.data());
        Four bulge;
#pragma GCC unroll 4
        for (std::size_t at = 0, end = width; at < end; ++at) {
            Four away{state_.amplitudes[at].lanes - steady[at].lanes};
            amplitudes[at].lanes = steady[at].lanes + away.lanes * decay[at].lanes;
            away.raise_to(-away.lanes);
            bulge.lanes += away.lanes * bends_[at].lanes;
        }
        find_temperatures(width, amplitudes.data(), nodes_c.data());
        const double furthest_k = find_outside(width, nodes_c.data(), outside_k.data());
        if (most > 0 && furthest_k + bulge.sum() < 0) {
            end_step(width, step, amplitudes.data(), nodes_c.data());
            if (++taken == most) return taken;
            continue;
        }
        copy_fours(width, steady.data(), steady_.data());
        copy_fours(width, amplitudes.data(), next_amplitudes_.data());
        copy_fours(width, nodes_c.data(), next_nodes_c_.data());
        copy_fours(width, outside_k.data(), outside_k_.data());
        bulge_k_ = bulge.sum();
        has_steady_state_ = true;
        return taken;
    }
}

/// How far each node is outside its band, now or at those temperatures. Returns the furthest.
template <typename Width>
double LeakyNetwork::find_outside(Width width, const Four* next_c, Four* outside_k) const {
    Four furthest{-HUGE_VAL - Four::Lanes{}};
#pragma GCC unroll 4
    for (std::size_t at = 0, end = width; at < end; ++at) {
        Four lowest{nodes_c_[at].lanes};
        Four highest{lowest.lanes};
        lowest.lower_to(next_c[at].lanes);
        highest.raise_to(next_c[at].lanes);
        Four outside{low_c_[at].lanes - lowest.lanes};
        outside.raise_to(highest.lanes - high_c_[at].lanes);
        outside_k[at].lanes = outside.lanes;
        furthest.raise_to(outside.lanes);
    }
    return furthest.greatest();
}

template <typename Width>
void LeakyNetwork::end_step(Width width, Seconds step, const Four* amplitudes, const Four* nodes_c) {
    copy_fours(width, amplitudes, state_.amplitudes.data());
    copy_fours(width, nodes_c, nodes_c_.data());
    has_steady_state_ = false;
    const Four::Lanes runaway_c = thermal_.runaway.value() - Four::Lanes{};
    SourcesState* state = state_.sources.data();
    for (const Sources& four : sources_) {
        const auto node_c = [&](std::size_t source) { return number_at(nodes_c_.data(), four.nodes[source]); };
        Four now_c{Four::Lanes{node_c(0), node_c(1), node_c(2), node_c(3)}};
        // Past this the run ends; leakage must not overflow first.
        now_c.lower_to(runaway_c);
        grow(state->growth, four.growth_per_k.lanes * (now_c.lanes - state->temperature_c.lanes));
        state->temperature_c.lanes = now_c.lanes;
        state++->energy_j.lanes += four.power_w.lanes * step.value();
    }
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
    has_temperatures_ = false;
    const Four* decay = decays(width, step);
#pragma GCC unroll 4
    for (std::size_t at = 0, end = width; at < end; ++at) {
        Four::Lanes& amplitude = state_.amplitudes[at].lanes;
        amplitude = steady_[at].lanes + (amplitude - steady_[at].lanes) * decay[at].lanes;
    }
    SourcesState* state = state_.sources.data();
    for (const Sources& four : sources_) state++->energy_j.lanes += four.power_w.lanes * step.value();
}

}  // namespace soctwin
