#pragma once

// A workload's corrections hold for one board and one demand. As files are laid over each other, this keeps track
// of both, in keys of the tree, so that the record survives when the tree is written to a trace or a fitted file.

#include <filesystem>
#include <string>
#include <vector>

#include "common/files/bundle.hpp"
#include "common/yaml/node.hpp"

namespace soctwin {

/// The set-up of corrections that do not say which board they are for.
inline constexpr const char* unnamed_setup = "default";

/// Called when a file has been laid over those that it extends. `layers` are those files and then the file itself.
/// `path` is empty for content that is written in place.
///
/// A platform gets `lineage.setups`: its own set-up, and then those that it inherits. A workload loses the corrections
/// that were fitted to another demand; it then has `fitted_demand` and no `corrections`.
void trace_lineage(const BundleFolder& bundle, yaml::Node& joined, const std::vector<yaml::Node>& layers,
                   const std::filesystem::path& path);

/// Notes a platform's present hardware and name, so that a copy in which either changes is a board of its own.
void note_hardware(yaml::Node& platform);

/// Gives a platform a set-up of its own, before those that it has. The same `identity` gives the same set-up.
void add_own_setup(yaml::Node& platform, const std::string& identity);

/// Differs between two workloads if a kernel's demand does. Sizes and work-group shapes do not count.
std::string demand_fingerprint(const yaml::Node& workload);

}  // namespace soctwin
