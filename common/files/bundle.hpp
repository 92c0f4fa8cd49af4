#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "common/error.hpp"

namespace soctwin {

/// A folder of shipped YAML files that users call by name.
struct BundleFolder {
    /// For messages.
    std::string_view noun;
    /// Below the bundle's root.
    std::string_view folder;
    /// Whether names include a sub-folder, as in "polybench/syrk".
    bool nested = false;
};

inline constexpr BundleFolder scenario_folder{"scenario", "configs"};
inline constexpr BundleFolder platform_folder{"platform", "configs/platforms"};
inline constexpr BundleFolder device_folder{"device", "configs/devices"};
inline constexpr BundleFolder counter_model_folder{"counter model", "configs/counter-models"};
inline constexpr BundleFolder workload_folder{"workload", "workloads", true};
inline constexpr BundleFolder campaign_folder{"campaign", "configs/campaigns"};

/// The folder that holds the shipped files: $SOCTWIN_HOME, share/soctwin beside the program's
/// bin folder, or the source tree that it was built from.
std::filesystem::path bundle_root();
/// For a program that is not beside the bundle. $SOCTWIN_HOME still comes first.
void set_default_bundle(const std::filesystem::path& folder);

std::vector<std::string> bundled_names(const BundleFolder& bundle);

/// A path as written at `place`: relative to that file, or to the working folder for an argument.
std::filesystem::path path_from(const Place& place, std::string_view written);

/// The file that a bundled name or a path means. Throws an InputError if there is none.
std::filesystem::path locate(const BundleFolder& bundle, std::string_view name_or_path, const Place& place = {});

}  // namespace soctwin
