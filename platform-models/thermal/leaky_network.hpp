#pragma once

#include <array>

#include "platform-models/description/device.hpp"
#include "platform-models/power/power_draw.hpp"
#include "platform-models/thermal/modal_solver.hpp"

namespace soctwin {

/// An RC network together with the cores that heat it, whose leakage follows their temperature in steps. A run spends
/// much of its time here, so the modes are worked on four at a time.
class LeakyNetwork {
public:
    /// `solver` is that of `thermal.network`, at the start temperatures. `thermal` must outlive this.
    LeakyNetwork(const Thermal& thermal, ModalSolver solver, Celsius ambient);

    /// Returns its index. Without a node it heats nothing and leaks as at ambient. The model must outlive this.
    std::size_t add_source(std::optional<NodeId> node, const PowerModel& model);
    const PowerDraw& draw(std::size_t source) const { return sources_[source].draw; }
    void set_draw(std::size_t source, const PowerDraw& draw);
    Watts power(std::size_t source) const { return state_.sources[source].power; }
    Joules energy(std::size_t source) const { return state_.sources[source].energy; }

    /// Temperatures carry over.
    void set_fan_level(std::size_t level);
    void set_ambient(Celsius ambient);

    /// No node moves further than this within such a step.
    Kelvin swing(Seconds step);
    /// That long from now, if the power stays. It is held to the runaway temperature, so leakage cannot overflow.
    Celsius temperature(NodeId node, Seconds later = {});
    void advance(Seconds step);
    /// Brings leakage up to the present temperatures. Returns a node that has run away, if one has.
    std::optional<NodeId> update_leakage();

    /// `rewind` undoes every `advance` and `update_leakage` since `mark`. Nothing may be set in between.
    void mark() { marked_ = state_; }
    void rewind() { state_ = marked_; }

private:
    struct Source {
        std::optional<NodeId> node;
        const PowerModel* model;
        /// Leakage grows by a factor of e over the inverse of this.
        double growth_per_k;
        PowerDraw draw = {};
    };

    struct SourceState {
        /// At the last leakage step.
        Celsius temperature;
        double growth;
        Watts power = {};
        Joules energy = {};
    };

    struct State {
        /// Of each mode: where it is, and where the present power takes it.
        std::vector<double> amplitudes;
        std::vector<double> steady;
        std::vector<SourceState> sources;
    };

    static constexpr unsigned recalled_step_bits = 5;

    void take_modes(const PerNode<Celsius>& temperatures);
    PerNode<Celsius> temperatures();
    void update_steady_state();
    const double* decay(Seconds step);

    const Thermal& thermal_;
    ModalSolver solver_;
    Celsius ambient_;
    std::size_t fan_level_;
    std::size_t size_;
    /// The size, rounded up to a multiple of four. Every row below is this long.
    std::size_t width_;
    std::vector<double> rates_hz_;
    /// The shapes with a row for each node, and with a row for each mode.
    std::vector<double> by_node_;
    std::vector<double> by_mode_;
    /// The most that each mode's unit amplitude moves any node.
    std::vector<double> reach_;
    /// The modes' steady state under the background heat, and what one watt into each node adds to it.
    std::vector<double> background_;
    std::vector<double> gains_;
    std::vector<double> rises_k_;
    /// Most steps have one of a few lengths, so each mode's decay over them is kept.
    std::array<Seconds, std::size_t{1} << recalled_step_bits> recalled_steps_;
    std::vector<double> decays_;
    std::vector<Source> sources_;
    State state_;
    State marked_;
};

}  // namespace soctwin
