#pragma once

#include "common/error.hpp"
#include "platform-models/description/thermal.hpp"

namespace soctwin {

/// West, east, north and south, as HotSpot orders them.
enum class Side { west, east, north, south };

inline constexpr Side all_sides[] = {Side::west, Side::east, Side::north, Side::south};

/// A block's length along one of its sides, and its size across that side.
double length_along(const Block& block, Side side);
double size_across(const Block& block, Side side);

/// The smallest rectangle around all the blocks.
Block outline_of(const Floorplan& floorplan);

/// Edges this near each other conduct heat as if they met, so a slip in a last digit insulates nothing.
double bridged_gap_m(const Floorplan& floorplan);

/// The pairs of blocks that come about that near each other or nearer, in order, each with the lower index first.
std::vector<std::pair<std::size_t, std::size_t>> neighbours_of(const Floorplan& floorplan, double within_m);

/// The length over which `other` lies against that side of `block`, at most `tolerance_m` away. As in HotSpot, blocks
/// that overlap share no edge.
double shared_edge_m(const Block& block, Side side, const Block& other, double tolerance_m);
bool lies_at_edge(const Block& block, Side side, const Block& outline, double tolerance_m);

/// Throws an InputError if blocks overlap by more than a bridged gap, and returns a warning for each gap and each
/// smaller overlap. `places` has one per block.
std::vector<std::string> check_floorplan(const Floorplan& floorplan, const std::vector<Place>& places);

struct BlockArea {
    std::string name;
    double area_m2 = 0;
};

/// Tiles a square die, in the order given. The blocks of a group together form one rectangle.
Floorplan lay_out(const std::vector<std::vector<BlockArea>>& groups);

}  // namespace soctwin
