#pragma once

#include "calibration/compare/thermal_replay.hpp"
#include "calibration/fit/fitted_value.hpp"

namespace soctwin {

/// Finds which thermal experiments some logs hold, so that only the others are advised.
class ThermalAdvice {
public:
    explicit ThermalAdvice(const Platform& platform);

    /// `logged_step` is the time between readings before any thinning.
    void add_log(const Timeline& line, const ThermalDrive& drive, Seconds logged_step);

    /// For a node's capacity, or for its link to a neighbour.
    Advice on_node(NodeId node, std::optional<NodeId> neighbour = {}) const;
    Advice on_fan_level(std::size_t level) const;
    Advice on_offsets() const;
    Advice on_ambient() const;
    Advice on_power_delay() const;

private:
    struct NodeEvidence {
        bool is_heated_by_processor = false;
        bool has_readings = false;
        /// The shortest time between readings in a log that steps it alone.
        std::optional<Seconds> step;
    };

    void add_steps(const Timeline& line, const HeatInput& input, Seconds logged_step);
    void add_stretches(const Timeline& line, const ThermalDrive& drive, Seconds logged_step);
    Advice on_slow_stage() const;

    const Platform& platform_;
    PerNode<NodeEvidence> nodes_;
    /// The shortest time between readings in a log with a long one.
    std::optional<Seconds> heat_up_step_;
    std::optional<Seconds> cool_down_step_;
    Seconds longest_heat_up_;
    /// Per fan level: the longest time that it was held under load.
    std::vector<Seconds> fan_held_;
    bool starts_cold_ = false;
    bool has_thermometer_ = false;
    bool has_load_beside_power_ = false;
};

}  // namespace soctwin
