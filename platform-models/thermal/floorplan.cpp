#include "platform-models/thermal/floorplan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

/// Floorplans are written to the micrometre, so edges that are meant to meet can be one apart.
constexpr double rounding_m = 1.5e-6;
constexpr double widest_bridged_gap_m = 20e-6;
constexpr std::size_t most_warnings = 8;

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

/// Returns a warning for each overlap that is small enough to come from rounding.
std::vector<std::string> check_overlaps(const Floorplan& floorplan, const std::vector<Place>& places,
                                        double tolerance_m) {
    std::vector<std::string> warnings;
    for (const auto& [first, second] : neighbours_of(floorplan, 0)) {
        const double width_m = facing_m(floorplan[second], Side::north, floorplan[first]);
        const double height_m = facing_m(floorplan[second], Side::east, floorplan[first]);
        if (std::min(width_m, height_m) <= rounding_m) continue;
        const std::string overlap =
            fmt::format("the blocks {} and {} overlap by {} x {}", quote(floorplan[second].name),
                        quote(floorplan[first].name), length_text(width_m), length_text(height_m));
        if (std::min(width_m, height_m) > tolerance_m)
            throw InputError{places[second], overlap + "; move or shrink one"};
        warnings.push_back(fmt::format("{}: {}; as in HotSpot no heat crosses that edge, so make them meet",
                                       printable(places[second].text()), overlap));
    }
    return warnings;
}

/// How much of that side `other` lies against, or reaches over by no more than `tolerance_m`.
double covered_m(const Block& block, Side side, const Block& other, double tolerance_m) {
    const double away_m = distance_m(block, side, other);
    if (&block == &other || away_m > rounding_m || away_m < -tolerance_m) return 0;
    return std::max(facing_m(block, side, other), 0.0);
}

/// Empty if the block across the gap reports it.
std::string gap_beside(const Block& block, Side side, const Floorplan& floorplan, const Block& outline) {
    double gap_m = reach_m(outline, side) - reach_m(block, side);
    const Block* nearest = nullptr;
    for (const Block& other : floorplan) {
        const double away_m = distance_m(block, side, other);
        if (away_m <= rounding_m || away_m >= gap_m || facing_m(block, side, other) <= rounding_m) continue;
        gap_m = away_m;
        nearest = &other;
    }
    if (nearest != nullptr && (side == Side::west || side == Side::south)) return "";
    return fmt::format("a gap of {} lies between {} and {}; {}", length_text(gap_m), quote(block.name),
                       nearest != nullptr ? quote(nearest->name) : "the die's edge",
                       gap_m <= bridged_gap_m(floorplan) ? "it is taken as closed, but check the numbers"
                                                         : "no heat crosses it, so fill it with a block");
}

std::vector<std::string> check_gaps(const Floorplan& floorplan, const std::vector<Place>& places, double tolerance_m) {
    std::vector<std::array<double, std::size(all_sides)>> closed_m(floorplan.size());
    for (const auto& [first, second] : neighbours_of(floorplan, rounding_m)) {
        for (const auto& [own, other] : {std::pair{first, second}, std::pair{second, first}}) {
            for (const Side side : all_sides) {
                const double length_m = covered_m(floorplan[own], side, floorplan[other], tolerance_m);
                if (length_m > rounding_m) closed_m[own][static_cast<std::size_t>(side)] += length_m + rounding_m;
            }
        }
    }
    const Block outline = outline_of(floorplan);
    std::vector<std::string> warnings;
    for (std::size_t i = 0; i < floorplan.size(); ++i) {
        for (const Side side : all_sides) {
            const double open_m = length_along(floorplan[i], side) - closed_m[i][static_cast<std::size_t>(side)];
            if (open_m <= rounding_m || lies_at_edge(floorplan[i], side, outline, rounding_m)) continue;
            const std::string gap = gap_beside(floorplan[i], side, floorplan, outline);
            if (!gap.empty()) warnings.push_back(printable(places[i].text()) + ": " + gap);
        }
    }
    return warnings;
}

void shorten(std::vector<std::string>& warnings, const Place& place, std::string_view noun) {
    const std::size_t count = warnings.size();
    if (count <= most_warnings) return;
    warnings.resize(most_warnings);
    warnings.push_back(fmt::format("{}: there are {} more {}", printable(place.name), count - most_warnings, noun));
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

std::vector<std::pair<std::size_t, std::size_t>> neighbours_of(const Floorplan& floorplan, double within_m) {
    std::vector<std::size_t> from_west(floorplan.size());
    std::iota(from_west.begin(), from_west.end(), 0);
    std::sort(from_west.begin(), from_west.end(),
              [&](std::size_t a, std::size_t b) { return floorplan[a].left_m < floorplan[b].left_m; });
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    for (auto own = from_west.begin(); own != from_west.end(); ++own) {
        const Block& block = floorplan[*own];
        const double furthest_m = reach_m(block, Side::east) + within_m + rounding_m;
        for (auto other = own + 1; other != from_west.end() && floorplan[*other].left_m <= furthest_m; ++other) {
            if (facing_m(block, Side::east, floorplan[*other]) >= -within_m - rounding_m)
                pairs.emplace_back(std::min(*own, *other), std::max(*own, *other));
        }
    }
    std::sort(pairs.begin(), pairs.end());
    return pairs;
}

double shared_edge_m(const Block& block, Side side, const Block& other, double tolerance_m) {
    const double away_m = distance_m(block, side, other);
    if (&block == &other || away_m > tolerance_m || away_m < -rounding_m) return 0;
    const double length_m = facing_m(block, side, other);
    return length_m > rounding_m ? length_m : 0;
}

bool lies_at_edge(const Block& block, Side side, const Block& outline, double tolerance_m) {
    return reach_m(outline, side) - reach_m(block, side) <= tolerance_m;
}

std::vector<std::string> check_floorplan(const Floorplan& floorplan, const std::vector<Place>& places) {
    // Two edges that are each rounded to 10 um can be 20 um apart, and a little more in floating point.
    const double tolerance_m = std::max(bridged_gap_m(floorplan) * (1 + 1e-9), rounding_m);
    std::vector<std::string> warnings = check_overlaps(floorplan, places, tolerance_m);
    shorten(warnings, places[0], "overlaps");
    std::vector<std::string> gaps = check_gaps(floorplan, places, tolerance_m);
    shorten(gaps, places[0], "gaps");
    warnings.insert(warnings.end(), gaps.begin(), gaps.end());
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
