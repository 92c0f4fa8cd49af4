#pragma once

#include <string>
#include <vector>

#include "common/command_line.hpp"
#include "common/yaml/node.hpp"

// A setting is a value whose `key` is a dotted path into a scenario, such as "frequency.big". Flags, --set and a
// sweep's axes all become settings, and all reach the scenario through `put_setting`.
namespace soctwin {

/// Whether `key` is `outer` or lies below it.
bool is_at_or_below(std::string_view key, std::string_view outer);

/// Whether a setting of `key` undoes an earlier one of `earlier_key`. The keys inside a platform or a workload are set
/// after its file is read, so naming the file undoes none of them.
bool replaces(std::string_view key, std::string_view earlier_key);

/// Reads "dotted.key=value", as typed after `flag`.
yaml::Node read_setting(const std::string& assignment, const std::string& flag = "--set");

/// The settings that the flags of `scenario_options` make, those of --set last.
/// Throws an InputError if one would undo another.
std::vector<yaml::Node> typed_settings(const Arguments& flags);

/// The first of `typed_settings` that is at or below `key`.
std::optional<yaml::Node> typed_setting(const Arguments& flags, std::string_view key);

/// Removes the scenario's keys, such as `ambient`, that would override these values of its platform or workload.
void remove_overrides_of(yaml::Node& scenario, const yaml::Node& defaults);

/// Whether it gives one of the platform's devices a part, with `extends` or `like`.
bool chooses_a_part(const yaml::Node& setting);

/// Puts a setting in place, and removes what a file said that would defeat it.
void put_setting(yaml::Node& scenario, const yaml::Node& setting);

}  // namespace soctwin
