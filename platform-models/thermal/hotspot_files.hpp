#pragma once

#include <filesystem>

#include "platform-models/thermal/block_model.hpp"

// HotSpot's input files. Each reader throws an InputError that names the line.
namespace soctwin::hotspot {

inline constexpr std::size_t most_blocks = 256;
inline constexpr std::uint64_t largest_trace_bytes = std::uint64_t{256} << 20U;
inline constexpr Kelvin zero_celsius{273.15};

/// Refuses overlaps, and adds a warning for each gap.
Floorplan read_floorplan(const std::filesystem::path& path, std::vector<std::string>& warnings);

struct PowerTrace {
    /// The block of each column.
    std::vector<std::size_t> blocks;
    /// Row after row.
    std::vector<Watts> power;

    std::size_t rows() const { return power.size() / blocks.size(); }
};

/// Every block must have a column.
PowerTrace read_power_trace(const std::filesystem::path& path, const Floorplan& floorplan);

/// A temperature for each of the network's nodes, from a steady-state file.
std::vector<Celsius> read_temperatures(const std::filesystem::path& path, const ThermalNetwork& network);

/// What a config file sets. The defaults are HotSpot's.
struct Config {
    Package package{{0.15e-3, 130, 1.6303e6},    {20e-6, 4, 4e6},      {1e-3, 400, 3.55e6, 0.03},
                    {6.9e-3, 400, 3.55e6, 0.06}, {KelvinPerWatt{0.1}}, JoulesPerKelvin{140.4}};
    Celsius ambient{45};
    /// Absent for ambient.
    std::optional<Celsius> start;
    Seconds interval{3.333e-6};
    /// Empty if there is none.
    std::filesystem::path init_file;
};

/// Sets one key, named without its dash. Refuses unknown keys, and those that ask for what the block model lacks.
void set_key(Config& config, const std::string& key, const std::string& value, const Place& place,
             std::vector<std::string>& warnings);
Config read_config(const std::filesystem::path& path, std::vector<std::string>& warnings);

}  // namespace soctwin::hotspot
