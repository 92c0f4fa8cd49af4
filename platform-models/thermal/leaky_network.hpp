#pragma once

#include <array>

#include "platform-models/description/device.hpp"
#include "platform-models/power/power_draw.hpp"
#include "platform-models/thermal/modal_solver.hpp"

namespace soctwin {

/// An RC network together with the cores that heat it, whose leakage follows their temperature in steps.
class LeakyNetwork {
public:
    /// `solver` is that of `thermal.network`, at the start temperatures. `thermal` must outlive this.
    LeakyNetwork(const Thermal& thermal, ModalSolver solver, Celsius ambient);

    /// Returns its index. Without a node it heats nothing and leaks as at ambient. The model must outlive this.
    std::size_t add_source(std::optional<NodeId> node, const PowerModel& model);
    /// For the sources from `first` on.
    void set_draws(std::size_t first, const std::vector<PowerDraw>& draws) {
        for (const PowerDraw& draw : draws) {
            sources_[first].draw = draw;
            state_.powers_w[first] = draw.at(state_.growths[first]).value();
            ++first;
        }
        state_.has_steady = false;
    }
    Watts power(std::size_t source) const { return Watts{state_.powers_w[source]}; }
    Joules energy(std::size_t source) const { return Joules{state_.energies_j[source]}; }

    /// Temperatures carry over.
    void set_fan_level(std::size_t level);
    void set_ambient(Celsius ambient);

    /// Of each sensor's node in degrees C, that long from now if the power stays. Valid until the next call.
    const std::vector<double>& sensed_temperatures(Seconds later);
    void advance(Seconds step);
    /// Brings leakage up to the present temperatures. Returns a node that has run away, if one has.
    std::optional<NodeId> update_leakage();

    /// `rewind` undoes every `advance` and `update_leakage` since `mark`. Nothing may be set in between.
    void mark() { marked_ = state_; }
    void rewind() { state_ = marked_; }

private:
    /// Filled up with zeros to a multiple of four, as mode_sums.hpp needs it.
    using Numbers = std::vector<double>;

    struct Source {
        /// For one that has none, the place after the nodes', which stays at ambient.
        std::size_t node;
        PowerDraw draw = {};
    };

    struct State {
        /// Per mode: where it is, and where the present power takes it.
        Numbers amplitudes;
        Numbers steady;
        bool has_steady = false;
        /// Per source. The first two are of the last leakage step.
        Numbers temperatures_c;
        Numbers growths;
        Numbers powers_w;
        Numbers energies_j;
    };

    static constexpr unsigned recalled_step_bits = 5;

    void take_modes();
    void add_gains(std::size_t node);
    void update_temperatures();
    PerNode<Celsius> temperatures();
    const double* steady();
    const double* decays(Seconds step);

    const Thermal& thermal_;
    ModalSolver solver_;
    std::size_t fan_level_;
    std::size_t size_;
    std::size_t width_;
    /// Per mode.
    Numbers rates_hz_;
    /// A row for each mode: what it adds to each node's temperature, and to each sensor's.
    Numbers node_shapes_;
    Numbers sensor_shapes_;
    /// The modes' steady state under the background heat, and a row for each source with what one watt adds to it.
    Numbers background_;
    Numbers gains_;
    /// The same number throughout.
    Numbers ambient_c_;
    /// Most steps have one of a few lengths, so the modes' decays over them are kept.
    std::array<Seconds, std::size_t{1} << recalled_step_bits> recalled_steps_;
    Numbers decays_;
    std::vector<Source> sources_;
    /// Per source: its leakage grows by a factor of e over the inverse of this.
    Numbers growth_per_k_;
    State state_;
    State marked_;
    /// Kept to save their allocation.
    Numbers later_amplitudes_;
    Numbers nodes_c_;
    Numbers sensors_c_;
    Numbers sources_c_;
};

}  // namespace soctwin
