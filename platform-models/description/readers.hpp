#pragma once

#include "common/yaml/reader.hpp"
#include "platform-models/description/platform.hpp"

// The parts of `read_platform`, some of which a scenario needs too.
namespace soctwin {

inline constexpr yaml::Range plausible_temperature{-60, 200};

/// The entry from which each device was read.
using DeviceEntries = PerDevice<yaml::Value>;

/// The device, clock or node that a value names, or that its key names.
template <typename Key, typename Named>
Key read_id(const yaml::Value& name, const IdTable<Key, Named>& things, std::string_view noun) {
    return Key{name.one_of(names_of(things), noun)};
}
template <typename Key, typename Named>
Key read_key_id(const yaml::Value& entry, const IdTable<Key, Named>& things, std::string_view noun) {
    return Key{entry.key_among(names_of(things), noun)};
}

/// Adds a device, and its clock unless it shares one.
void read_device(const yaml::Value& entry, Platform& platform);

/// From `size`, `line` and `ways`.
Cache read_cache(const yaml::Fields& fields);
/// Each reads its key of a platform whose devices are attached to their memories.
void read_shared_caches(const yaml::Fields& document, Platform& platform);
void read_steady_masters(const yaml::Fields& document, Platform& platform);

/// Builds the network of a die in a `package`, and says which of its blocks each device heats.
void read_die(const yaml::Fields& thermal, const DeviceEntries& devices, Platform& platform);
/// Reads the nodes, links and sensors, over any that `read_die` gave.
void read_thermal(const yaml::Fields& fields, Platform& platform);
/// One value or one per fan level, of which there are `fan_levels` so far.
std::vector<KelvinPerWatt> read_resistances(const yaml::Value& value, std::size_t fan_levels);
ThermalZone read_zone(const yaml::Value& entry, Platform& platform);
/// Gives every core a node to heat, and makes a listed network follow the devices' cores and areas.
void fit_network_to_devices(const std::optional<yaml::Value>& fitted_die, const DeviceEntries& devices,
                            Platform& platform);
double read_area_m2(const yaml::Value& value);

/// From `calibration.new_parts`, with the devices that are `like` one of those or a core group of one.
std::vector<NewPart> read_new_parts(const yaml::Fields& document, const DeviceEntries& devices);

/// The index of the operating point at that frequency.
std::size_t read_operating_point(const yaml::Value& frequency, const Clock& clock);
/// Reads `ambient` and `start` where present.
void read_environment(const yaml::Fields& fields, Environment& environment);
/// Devices that run kernels, in the order of `Platform::processors`.
std::vector<DeviceId> read_processors(const yaml::Value& names, const Platform& platform);

/// From a CPU's or a GPU's `layers`.
LayerRates read_layer_rates(const yaml::Fields& device, DeviceKind kind);
/// Its `core` and its `layers`.
void read_npu(const yaml::Fields& device, Npu& npu);

}  // namespace soctwin
