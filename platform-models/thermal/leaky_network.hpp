#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "common/hash.hpp"
#include "platform-models/description/device.hpp"
#include "platform-models/power/power_draw.hpp"
#include "platform-models/thermal/band.hpp"
#include "platform-models/thermal/fours.hpp"
#include "platform-models/thermal/modal_solver.hpp"

namespace soctwin {

/// An RC network together with the cores that heat it, whose leakage follows their temperature in steps.
///
/// The functions that take a `Width` are the inner loop of a run. Pass them `width()` through `with_width`. None of
/// their steps may be longer than the leakage step.
class LeakyNetwork {
public:
    /// `solver` is that of `thermal.network`, at the start temperatures. `thermal` must outlive this.
    LeakyNetwork(const Thermal& thermal, ModalSolver solver, Celsius ambient);

    /// Returns its index. Without a node it heats nothing and leaks as at ambient.
    std::size_t add_source(std::optional<NodeId> node, const PowerModel& model);
    /// For the sources from `source` on.
    void set_draws(std::size_t source, const std::vector<PowerDraw>& draws) {
        has_steady_state_ = false;
        for (const PowerDraw& draw : draws) {
            number_at(fixed_w_.data(), source) = draw.fixed.value();
            number_at(leakage_w_.data(), source) = draw.leakage.value();
            number_at(most_w_.data(), source++) = draw.most.value();
        }
    }
    Watts power(std::size_t source) const;
    Joules energy(std::size_t source) const { return Joules{state_.sources[source / 4].energy_j.lanes[source % 4]}; }

    /// Whether no node can ever pass the limit, while the cooling stays and no source `draws_more` than it has at any
    /// call of this.
    bool stays_under(Celsius limit);
    bool draws_more(std::size_t source, const std::vector<PowerDraw>& draws) const {
        const PowerDraw* peak = &peak_draws_[source];
        for (const PowerDraw& draw : draws) {
            if (draw.fixed > peak->fixed || draw.leakage > peak->leakage) return true;
            ++peak;
        }
        return false;
    }

    /// Temperatures carry over.
    void set_fan_level(std::size_t level);
    void set_ambient(Celsius ambient);

    std::size_t width() const { return width_; }
    /// The temperatures of a node that interest nobody.
    void set_band(NodeId node, Band band) {
        number_at(low_c_.data(), node.index()) = band.low.value();
        number_at(high_c_.data(), node.index()) = std::min(band.high, thermal_.runaway).value();
    }
    Band band(NodeId node) const {
        return {Celsius{number_at(low_c_.data(), node.index())}, Celsius{number_at(high_c_.data(), node.index())}};
    }
    /// Takes up to `most` steps of that length, each ending in an update of leakage, while every node is sure to stay
    /// in its band. Returns how many. If `most` is 0 or was not reached, it has foreseen the next step.
    template <typename Width>
    std::uint64_t take_quiet_steps(Width width, Seconds step, std::uint64_t most);
    template <typename Width>
    void take_foreseen_step(Width width, Seconds step) {
        end_step(width, step, next_amplitudes_.data(), next_nodes_c_.data());
    }
    /// During the foreseen step.
    bool may_leave_band(NodeId node) const { return !(number_at(outside_k_.data(), node.index()) + bulge_k_ < 0); }
    /// The same for one moment, at that share of the step.
    bool may_be_outside_band(NodeId node, double share) const {
        const auto of = [&](const Fours& all) { return number_at(all.data(), node.index()); };
        const double straight_c = of(nodes_c_) + share * (of(next_nodes_c_) - of(nodes_c_));
        return !(straight_c - bulge_k_ > of(low_c_) && straight_c + bulge_k_ < of(high_c_));
    }
    /// That long from now, if the power stays.
    template <typename Width>
    Celsius temperature(Width width, NodeId node, Seconds later);
    /// Leakage stays as it is.
    template <typename Width>
    void advance(Width width, Seconds step);
    /// Right after a leakage step: a node that has run away.
    std::optional<NodeId> runaway_node() const;

    /// `rewind` undoes every step since `mark`. No power or cooling may be set in between.
    void mark() {
        copy_over(marked_.amplitudes, state_.amplitudes);
        copy_over(marked_.sources, state_.sources);
    }
    void rewind();

private:
    /// Four sources. Those that fill up the last draw nothing.
    struct Sources {
        Four power_w;
        /// Leakage grows by a factor of e over the inverse of this.
        Four growth_per_k;
        /// For one that has no node, the place after the nodes', which stays at ambient.
        std::array<std::size_t, 4> nodes;
    };

    struct SourcesState {
        /// At the last leakage step.
        Four temperature_c;
        Four growth;
        Four energy_j;
    };

    struct State {
        /// Per mode.
        Fours amplitudes;
        std::vector<SourcesState> sources;
    };

    static constexpr unsigned recalled_step_bits = 5;

    void take_modes();
    void find_gains(std::size_t source);
    PerNode<Celsius> temperatures();
    template <typename Width>
    void update_steady_state(Width width);
    template <typename Width>
    void find_steady_state(Width width, Four* steady);
    template <typename Width>
    double find_outside(Width width, const Four* next_c, Four* outside_k) const;
    template <typename Width>
    void end_step(Width width, Seconds step, const Four* amplitudes, const Four* nodes_c);
    template <typename Width>
    const Four* decays(Width width, Seconds step);
    template <typename Width>
    void find_temperatures(Width width, const Four* amplitudes, Four* temperatures_c) const;
    template <typename Width>
    void update_temperatures(Width width) {
        if (std::exchange(has_temperatures_, true)) return;
        Row<Width> nodes_c{nodes_c_};
        find_temperatures(width, state_.amplitudes.data(), nodes_c.data());
        copy_fours(width, nodes_c.data(), nodes_c_.data());
    }

    const Thermal& thermal_;
    ModalSolver solver_;
    double ambient_c_;
    std::size_t fan_level_;
    std::size_t size_;
    /// How many fours hold a number for each mode, or for each node. At least one, even without nodes.
    std::size_t width_;
    Fours rates_hz_;
    /// What a unit of each mode adds to each node's temperature, with a row for each mode and with one for each node.
    Fours by_mode_;
    Fours by_node_;
    /// Per mode: how far a unit of it can take any node off a straight line within a leakage step.
    Fours bends_;
    /// The modes' steady state under the background heat, and a row for each source with what one watt adds to it.
    Fours background_;
    Fours gains_;
    /// Most steps have one of a few lengths, so the modes' decays over them are kept.
    std::array<Seconds, std::size_t{1} << recalled_step_bits> recalled_steps_;
    Fours decays_;
    std::size_t source_count_ = 0;
    std::vector<Sources> sources_;
    /// The sources' draws.
    Fours fixed_w_;
    Fours leakage_w_;
    Fours most_w_;
    /// The highest that `stays_under` has met.
    std::vector<PowerDraw> peak_draws_;
    /// The nodes' bands.
    Fours low_c_;
    Fours high_c_;

    State state_;
    State marked_;
    /// These follow from the state, and are found when they are needed.
    Fours steady_;
    bool has_steady_state_ = false;
    /// One more four follows the nodes, and stays at ambient.
    Fours nodes_c_;
    bool has_temperatures_ = false;

    /// Of the foreseen step: the modes and the nodes at its end, how far each node is outside its band at either end,
    /// and how much further any can be in between.
    Fours next_amplitudes_;
    Fours next_nodes_c_;
    Fours outside_k_;
    double bulge_k_ = 0;
};

}  // namespace soctwin

#include "platform-models/thermal/leaky_network_steps.hpp"
