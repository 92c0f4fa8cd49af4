#pragma once

#include <string>

#include "common/overrides.hpp"

namespace soctwin {

/// The keys at the top of a scenario.
const std::vector<std::string>& scenario_keys();

/// Whether a dotted key names the platform, the shares or the clocks, which are all that a running program can be
/// given.
bool is_about_the_board(const std::string& key);

/// A scenario as one tree: the file, with the overrides applied and with `platform` and `workload`
/// replaced by their content. `name_or_path` is empty when the overrides name both.
yaml::Node load_scenario_document(const std::string& name_or_path, const Overrides& overrides = {});

/// The same for a scenario that is already parsed.
yaml::Node resolve_scenario_document(yaml::Node scenario, const Overrides& overrides = {});

/// A platform's content with the overrides applied. Their keys must start with "platform.".
yaml::Node with_platform_settings(yaml::Node platform, const Overrides& overrides);

/// The content of a platform or workload, with `extends` resolved and a `name`.
yaml::Node load_platform_document(const std::string& name_or_path, const Place& place = {});
yaml::Node load_workload_document(const std::string& name_or_path, const Place& place = {});

}  // namespace soctwin
