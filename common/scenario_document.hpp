#pragma once

#include <string>

#include "common/overrides.hpp"

namespace soctwin {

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
