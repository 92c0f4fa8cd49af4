#include "platform-models/thermal/floorplan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

/// Floorplans are written to the micrometre, so edges that are meant to meet can be one apart.
constexpr double rounding_m = 1.5e-6;
constexpr double widest_bridged_gap_m = 20e-6;
constexpr std::size_t most_gap_warnings = 8;

bool is_upright(Side side) { return side == Side::west || side == Side::east; }

/// How far out that side lies, in its own direction.
double reach_m(const Block& block, Side side) {
    if (is_upright(side)) return side == Side::west ? -block.left_m : block.left_m + block.width_m;
    return side == Side::south ? -block.bottom_m : block.bottom_m + block.height_m;
}

/// From that side of `block` out to the side of `other` that faces it; negative if that lies behind.
double distance_m(const Block& block, Side side, const Block& other) {
    return reach_m(other, side) - size_across(other, side) - reach_m(block, side);
}

/// How much of that side's length `other` spans, however far away.
double facing_m(const Block& block, Side side, const Block& other) {
    const Side along = is_upright(side) ? Side::north : Side::east;
    const double end = std::min(reach_m(block, along), reach_m(other, along));
    return end - std::max(reach_m(block, along) - length_along(block, side),
                          reach_m(other, along) - length_along(other, side));
}

std::string length_text(double metres) { return format_quantity(metres, Dimension::length, 3); }

void refuse_overlaps(const Floorplan& floorplan, const std::vector<Place>& places) {
    for (std::size_t i = 0; i < floorplan.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const double width_m = facing_m(floorplan[i], Side::north, floorplan[j]);
            const double height_m = facing_m(floorplan[i], Side::east, floorplan[j]);
            if (std::min(width_m, height_m) <= rounding_m) continue;
            throw InputError{places[i], fmt::format("the blocks {} and {} overlap by {} x {}; move or shrink one",
                                                    quote(floorplan[i].name), quote(floorplan[j].name),
                                                    length_text(width_m), length_text(height_m))};
        }
    }
}

/// Empty if the side is covered, or if the block across the gap reports it.
std::string gap_beside(const Block& block, Side side, const Floorplan& floorplan, const Block& outline) {
    if (lies_at_edge(block, side, outline, rounding_m)) return "";
    double open_m = length_along(block, side);
    double gap_m = reach_m(outline, side) - reach_m(block, side);
    const Block* nearest = nullptr;
    for (const Block& other : floorplan) {
        if (const double shared_m = shared_edge_m(block, side, other, rounding_m); shared_m > 0) {
            open_m -= shared_m + rounding_m;
            continue;
        }
        const double away_m = distance_m(block, side, other);
        if (facing_m(block, side, other) <= rounding_m || away_m <= 0 || away_m >= gap_m) continue;
        gap_m = away_m;
        nearest = &other;
    }
    if (open_m <= rounding_m || (nearest != nullptr && (side == Side::west || side == Side::south))) return "";
    return fmt::format("a gap of {} lies between {} and {}; {}", length_text(gap_m), quote(block.name),
                       nearest != nullptr ? quote(nearest->name) : "the die's edge",
                       gap_m <= bridged_gap_m(floorplan) ? "it is taken as closed, but check the numbers"
                                                         : "no heat crosses it, so fill it with a block");
}

/// Halves `room` across its longer side, as near to half the area as the order allows, down to single areas.
void slice(const std::vector<double>& areas_m2, const Block& room, Floorplan& tiles) {
    if (areas_m2.size() == 1) {
        tiles.push_back(room);
        return;
    }
    const double total_m2 = std::accumulate(areas_m2.begin(), areas_m2.end(), 0.0);
    auto cut = areas_m2.begin() + 1;
    double first_m2 = areas_m2.front();
    while (cut + 1 != areas_m2.end() && first_m2 + 0.501 * *cut < total_m2 / 2) first_m2 += *cut++;
    Block first = room;
    Block second = room;
    if (room.width_m >= room.height_m) {
        first.width_m *= first_m2 / total_m2;
        second.width_m -= first.width_m;
        second.left_m += first.width_m;
    } else {
        first.height_m *= first_m2 / total_m2;
        second.height_m -= first.height_m;
        second.bottom_m += first.height_m;
    }
    slice({areas_m2.begin(), cut}, first, tiles);
    slice({cut, areas_m2.end()}, second, tiles);
}

}  // namespace

double length_along(const Block& block, Side side) { return is_upright(side) ? block.height_m : block.width_m; }

double size_across(const Block& block, Side side) { return is_upright(side) ? block.width_m : block.height_m; }

Block outline_of(const Floorplan& floorplan) {
    const auto furthest_m = [&](Side side) {
        double most_m = reach_m(floorplan.front(), side);
        for (const Block& block : floorplan) most_m = std::max(most_m, reach_m(block, side));
        return most_m;
    };
    return {"", furthest_m(Side::east) + furthest_m(Side::west), furthest_m(Side::north) + furthest_m(Side::south),
            -furthest_m(Side::west), -furthest_m(Side::south)};
}

double bridged_gap_m(const Floorplan& floorplan) {
    // No bridge may span a thin block.
    double gap_m = widest_bridged_gap_m;
    for (const Block& block : floorplan) gap_m = std::min({gap_m, block.width_m / 2, block.height_m / 2});
    return gap_m;
}

double shared_edge_m(const Block& block, Side side, const Block& other, double tolerance_m) {
    if (&block == &other || std::abs(distance_m(block, side, other)) > tolerance_m) return 0;
    const double length_m = facing_m(block, side, other);
    return length_m > rounding_m ? length_m : 0;
}

bool lies_at_edge(const Block& block, Side side, const Block& outline, double tolerance_m) {
    return reach_m(outline, side) - reach_m(block, side) <= tolerance_m;
}

std::vector<std::string> check_floorplan(const Floorplan& floorplan, const std::vector<Place>& places) {
    refuse_overlaps(floorplan, places);
    const Block outline = outline_of(floorplan);
    std::vector<std::string> warnings;
    for (std::size_t i = 0; i < floorplan.size(); ++i) {
        for (const Side side : all_sides) {
            const std::string gap = gap_beside(floorplan[i], side, floorplan, outline);
            if (!gap.empty()) warnings.push_back(printable(places[i].text()) + ": " + gap);
        }
    }
    if (const std::size_t gaps = warnings.size(); gaps > most_gap_warnings) {
        warnings.resize(most_gap_warnings);
        warnings.push_back(
            fmt::format("{}: there are {} more gaps", printable(places[0].name), gaps - most_gap_warnings));
    }
    return warnings;
}

Floorplan lay_out(const std::vector<std::vector<BlockArea>>& groups) {
    std::vector<std::vector<double>> areas_m2;
    std::vector<double> totals_m2;
    for (const std::vector<BlockArea>& group : groups) {
        std::vector<double>& own = areas_m2.emplace_back();
        for (const BlockArea& block : group) own.push_back(block.area_m2);
        totals_m2.push_back(std::accumulate(own.begin(), own.end(), 0.0));
    }
    const double side_m = std::sqrt(std::accumulate(totals_m2.begin(), totals_m2.end(), 0.0));
    Floorplan rooms;
    slice(totals_m2, {"", side_m, side_m}, rooms);
    Floorplan floorplan;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        std::size_t next = floorplan.size();
        slice(areas_m2[i], rooms[i], floorplan);
        for (const BlockArea& block : groups[i]) floorplan[next++].name = block.name;
    }
    return floorplan;
}

}  // namespace soctwin
