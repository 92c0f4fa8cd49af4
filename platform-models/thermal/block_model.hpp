#pragma once

#include "common/error.hpp"
#include "platform-models/description/thermal.hpp"

// The block model of W. Huang, K. Skadron et al.'s HotSpot.
namespace soctwin {

struct PackageLayer {
    double thickness_m = 0;
    double conductivity_w_per_m_k = 0;
    double heat_capacity_j_per_m3_k = 0;
    /// Of the spreader and the sink, which are square. 0 to grow with the die.
    double side_m = 0;
};

/// What lies between the transistors and the air. The defaults are a small aluminium sink in still air.
struct Package {
    PackageLayer chip{0.2e-3, 130, 1.63e6};
    PackageLayer interface { 0.1e-3, 3, 2e6 };
    PackageLayer spreader{0.5e-3, 200, 2.42e6};
    PackageLayer sink{2e-3, 200, 2.42e6};
    /// One value, or one per fan level.
    std::vector<KelvinPerWatt> convection{KelvinPerWatt{6}};
    JoulesPerKelvin convection_capacitance{60};
    /// Whether heat moves sideways within the chip.
    bool lateral = true;
};

/// Each block in four layers, then twelve nodes for the metal that overhangs the die.
constexpr std::size_t block_model_nodes(std::size_t blocks) { return 4 * blocks + 12; }

/// Nodes have HotSpot's names and order, so the blocks come first. Throws an InputError at `place` if
/// the spreader does not cover the die, or the sink the spreader.
ThermalNetwork build_block_model(const Floorplan& floorplan, Package package, const Place& place = {});

/// How far a watt lifts a square block in the middle of a square die over the sink beneath it.
KelvinPerWatt block_resistance(double block_area_m2, double die_area_m2, const Package& package = {});

}  // namespace soctwin
