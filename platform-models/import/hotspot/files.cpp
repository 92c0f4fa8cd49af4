#include "platform-models/import/hotspot/files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text/strings.hpp"
#include "platform-models/description/platform.hpp"
#include "platform-models/import/hotspot/lines.hpp"
#include "platform-models/thermal/floorplan.hpp"

namespace soctwin::hotspot {
namespace {

/// The index of a name that has not been `seen` yet.
std::size_t claim(std::string_view name, const std::vector<std::string>& names, std::vector<bool>& seen,
                  const Place& place) {
    const auto index = static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
    if (index == names.size()) {
        throw InputError{place, fmt::format("{} is not in the floorplan; {}", quote(name), suggest(name, names))};
    }
    if (seen[index]) throw InputError{place, fmt::format("{} appears twice; keep one", quote(name))};
    seen[index] = true;
    return index;
}

void refuse_unseen(const std::vector<std::string>& names, const std::vector<bool>& seen, const Place& place,
                   std::string_view remedy) {
    const auto missing = std::find(seen.begin(), seen.end(), false);
    if (missing == seen.end()) return;
    throw InputError{place, fmt::format("{} is missing; {}",
                                        quote(names[static_cast<std::size_t>(missing - seen.begin())]), remedy)};
}

}  // namespace

Floorplan read_floorplan(const std::filesystem::path& path, std::vector<std::string>& warnings) {
    Lines lines{path, largest_list_bytes};
    Floorplan floorplan;
    std::vector<Place> places;
    std::vector<std::pair<std::string, Place>> wired;
    while (lines.next()) {
        const std::size_t count = lines.words().size();
        // Two blocks and the density of the wires between them, which only HotSpot's floorplanner uses.
        if (count == 3) {
            lines.number(2, "the density of wires between two blocks", 0, 1e18);
            for (std::size_t i = 0; i < 2; ++i) wired.emplace_back(lines.words()[i], lines.place());
            continue;
        }
        if (count != 5 && count != 7) {
            throw InputError{lines.place(),
                             fmt::format("found {} values; a block is its name, then width, height, left "
                                         "and bottom in metres",
                                         count)};
        }
        if (floorplan.size() == most_blocks) {
            throw InputError{lines.place(), fmt::format("the limit is {} blocks; merge some", most_blocks)};
        }
        const std::string name{lines.words()[0]};
        if (std::any_of(floorplan.begin(), floorplan.end(), [&](const Block& block) { return block.name == name; })) {
            throw InputError{lines.place(), fmt::format("the block {} appears twice; rename one", quote(name))};
        }
        if (count == 7) {
            warnings.push_back(
                fmt::format("{}: the heat capacity and resistivity of {} are for the grid model, and are not used",
                            lines.place().text(), quote(name)));
        }
        floorplan.push_back({name, lines.number(1, "the width in metres", 4e-6, 0.5),
                             lines.number(2, "the height in metres", 4e-6, 0.5),
                             lines.number(3, "the left edge in metres", -1, 1),
                             lines.number(4, "the bottom edge in metres", -1, 1)});
        places.push_back(lines.place());
    }
    if (floorplan.empty()) {
        throw InputError{lines.place(), "the floorplan has no blocks; write one a line, like: core 0.002 0.002 0 0"};
    }
    const std::vector<std::string> names = names_of(floorplan);
    for (const auto& [name, place] : wired) {
        if (std::find(names.begin(), names.end(), name) != names.end()) continue;
        throw InputError{place, fmt::format("a line of three values joins two blocks, and there is no block {}; a "
                                            "block is its name, then width, height, left and bottom in metres",
                                            quote(name))};
    }
    for (std::string& gap : check_floorplan(floorplan, places)) warnings.push_back(std::move(gap));
    return floorplan;
}

PowerTrace read_power_trace(const std::filesystem::path& path, const Floorplan& floorplan) {
    Lines lines{path, largest_trace_bytes};
    if (!lines.next())
        throw InputError{lines.place(), "the power trace is empty; it starts with a line of block names"};
    const std::vector<std::string> names = names_of(floorplan);
    std::vector<bool> seen(names.size());
    PowerTrace trace;
    for (const std::string_view name : lines.words()) trace.blocks.push_back(claim(name, names, seen, lines.place()));
    refuse_unseen(names, seen, lines.place(), "give each block a column, of zeros if it draws nothing");
    while (lines.next()) {
        if (lines.words().size() != names.size()) {
            throw InputError{lines.place(), fmt::format("found {} values; give one for each of the {} blocks",
                                                        lines.words().size(), names.size())};
        }
        for (std::size_t i = 0; i < names.size(); ++i)
            trace.power.emplace_back(lines.number(i, "a power in watts", 0, 1e6));
    }
    if (trace.power.empty()) throw InputError{lines.place(), "no power follows the names; add a line of watts"};
    return trace;
}

PerNode<Celsius> read_temperatures(const std::filesystem::path& path, const ThermalNetwork& network) {
    Lines lines{path, largest_list_bytes};
    const std::vector<std::string> names = names_of(network.nodes);
    std::vector<bool> seen(names.size());
    std::vector<Celsius> temperatures(names.size());
    while (lines.next()) {
        if (lines.words().size() != 2)
            throw InputError{lines.place(), "expected a node's name and its temperature in kelvin"};
        temperatures[claim(lines.words()[0], names, seen, lines.place())] =
            Celsius{lines.number(1, "a temperature in kelvin", 150, 2000)} - zero_celsius;
    }
    refuse_unseen(names, seen, Place{lines.place().name}, "list every node, as --steady writes them");
    return PerNode<Celsius>{std::move(temperatures)};
}

}  // namespace soctwin::hotspot
