#pragma once

#include <filesystem>
#include <map>

#include "platform-models/thermal/block_model.hpp"

// HotSpot's input files. Each reader throws an InputError that names the line.
namespace soctwin::hotspot {

inline constexpr std::size_t most_blocks = 4096;
inline constexpr std::uint64_t largest_list_bytes = std::uint64_t{4} << 20U;
inline constexpr std::uint64_t largest_trace_bytes = std::uint64_t{256} << 20U;
inline constexpr Kelvin zero_celsius{273.15};

/// Refuses overlaps beyond rounding, and adds a warning for each gap and each smaller overlap.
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
PerNode<Celsius> read_temperatures(const std::filesystem::path& path, const ThermalNetwork& network);

struct Material {
    double conductivity_w_per_m_k = 0;
    double heat_capacity_j_per_m3_k = 0;
};

/// By name.
std::map<std::string, Material> read_materials(const std::filesystem::path& path);

inline constexpr Seconds default_interval{3.333e-6};

/// What a config file sets. The defaults are HotSpot's.
struct Config {
    Package package{{0.15e-3, 130, 1.6303e6},    {20e-6, 4, 4e6},      {1e-3, 400, 3.55e6, 0.03},
                    {6.9e-3, 400, 3.55e6, 0.06}, {KelvinPerWatt{0.1}}, JoulesPerKelvin{140.4}};
    Celsius ambient{45};
    /// Absent for ambient.
    std::optional<Celsius> start;
    /// Absent unless stated.
    std::optional<Seconds> interval;
    /// Each is empty if there is none.
    std::filesystem::path init_file;
    std::filesystem::path materials_file;

    struct Setting {
        std::string value;
        Place place;
    };
    /// Each key that was set, as it was written.
    std::map<std::string, Setting> settings;
};

/// Sets one key, named without its dash. Refuses unknown keys, and those that ask for what the block model lacks.
/// A typed key is also refused if the model does not use it, or if it was typed before with another value.
void set_key(Config& config, const std::string& key, const std::string& value, const Place& place,
             std::vector<std::string>& warnings);
Config read_config(const std::filesystem::path& path, std::vector<std::string>& warnings);

/// Refuses a typed value that the other keys leave without effect. Call it once all keys are set.
void refuse_overruled(const Config& config);

/// Gives each layer the values of its named material. As in HotSpot they replace the config file's own, but a value
/// from the command line stands. Call it once all keys are set.
void apply_materials(Config& config, std::vector<std::string>& warnings);

}  // namespace soctwin::hotspot
