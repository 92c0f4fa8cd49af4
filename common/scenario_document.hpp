#pragma once

#include <string>
#include <vector>

#include "common/command_line.hpp"
#include "common/yaml/node.hpp"

namespace soctwin {

/// The flags that every command taking a scenario has.
std::vector<Option> scenario_options();

/// A scenario as one tree: the file, with the flags applied and with `platform` and `workload`
/// replaced by their content. `name_or_path` is empty when the flags name both.
yaml::Node load_scenario_document(const std::string& name_or_path, const Arguments& flags = {});

/// The same for a scenario that is already parsed.
yaml::Node resolve_scenario_document(yaml::Node scenario, const Arguments& flags = {});

/// A platform's content with each "platform.KEY=VALUE" of --set applied.
yaml::Node with_platform_settings(yaml::Node platform, const std::vector<std::string>& assignments);

/// The content of a platform or workload, with `extends` resolved and a `name`.
yaml::Node load_platform_document(const std::string& name_or_path, const Place& place = {});
yaml::Node load_workload_document(const std::string& name_or_path, const Place& place = {});

}  // namespace soctwin
