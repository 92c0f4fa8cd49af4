#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/units.hpp"
#include "platform-models/description/ids.hpp"

namespace soctwin {

struct ThermalNode {
    std::string name;
    JoulesPerKelvin capacitance;
    /// Steady heat from parts that no rail covers.
    Watts background;
    /// Further heat, as a share of all the devices' power: what their regulators lose.
    double supply_loss = 0;
};

struct ThermalLink {
    std::string name;
    NodeId from;
    /// Absent for a link to ambient air.
    std::optional<NodeId> to;
    /// One value, or one per fan level.
    std::vector<KelvinPerWatt> resistance;
};

struct ThermalNetwork {
    PerNode<ThermalNode> nodes;
    std::vector<ThermalLink> links;

    /// 1 if there is no fan.
    std::size_t fan_levels() const;
};

/// A rectangle of the die.
struct Block {
    std::string name;
    double width_m = 0;
    double height_m = 0;
    double left_m = 0;
    double bottom_m = 0;

    double area_m2() const { return width_m * height_m; }
};

using Floorplan = std::vector<Block>;

struct Sensor {
    std::string name;
    NodeId node;
    Seconds period = milliseconds(100);
    /// The time constant with which it follows its node.
    Seconds lag;
    /// Readings are the nearest multiple of this; 0 for no rounding.
    Kelvin step{1};
    Kelvin offset;
};

/// What a trip may do to one clock or to the fan. As in Linux, state k of a clock is k operating
/// points below its top, and a fan's state is its level.
struct CoolingAction {
    /// Absent for the fan.
    std::optional<ClockId> clock;
    std::size_t least_state = 0;
    std::size_t most_state = 0;
};

struct Trip {
    std::string name;
    Celsius temperature;
    Kelvin hysteresis;
    /// Reaching it shuts the board down.
    bool critical = false;
    std::vector<CoolingAction> actions;
    /// Marked as one of power_allocator's two temperatures. A trip that caps a clock is one anyway.
    bool passive = false;
};

/// The tunables of power_allocator. What is absent is derived as Linux derives it.
struct AllocatorTunables {
    std::optional<Watts> sustainable_power;
    std::optional<WattsPerKelvin> k_po;
    std::optional<WattsPerKelvin> k_pu;
    std::optional<WattsPerKelvin> k_i;
    WattsPerKelvin k_d;
    Kelvin integral_cutoff;
    /// Empty if all weigh the same.
    PerClock<double> contribution;
};

/// The operating system's watch over the hottest of some sensors.
struct ThermalZone {
    std::string name;
    std::vector<std::size_t> sensors;
    std::string policy;
    /// How often the policy runs, and how often while it caps a clock. 0 means at every reading.
    Seconds polling;
    Seconds passive_polling;
    /// Whether a reading that rises to a trip runs the policy at once.
    bool interrupts = true;
    /// Coolest first.
    std::vector<Trip> trips;
    AllocatorTunables allocator = {};
};

struct Thermal {
    ThermalNetwork network;
    std::vector<Sensor> sensors;
    std::vector<ThermalZone> zones;
    /// The fan's level when no trip asks for more.
    std::size_t fan_level = 0;
    /// Each level's duty, by which a log's fan is given a level. If empty, they are evenly spaced from 0 to 1.
    std::vector<double> fan_duty;
    /// How often leakage catches up with temperature.
    Seconds leakage_step = milliseconds(50);
    /// A node past this has run away, which ends the run.
    Celsius runaway{200};
    /// Empty unless the network was built from one. Its blocks are the first nodes.
    Floorplan floorplan = {};
};

/// How warm the board is at time 0.
struct StartState {
    enum class Kind { idle, ambient, uniform };

    Kind kind = Kind::idle;
    /// For `uniform`.
    Celsius temperature;
};

struct Environment {
    Celsius ambient{25};
    StartState start;
};

}  // namespace soctwin
