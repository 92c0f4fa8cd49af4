#pragma once

#include "common/overrides.hpp"

namespace soctwin {

/// Puts an override in place, and removes what a file said that would defeat it.
void apply_override(yaml::Node& scenario, const Override& change);

/// Removes the scenario's keys, such as `ambient`, that outrank `defaults`, the values at `key` in its platform or
/// workload. Throws an InputError if such a key was typed.
void remove_outranking_keys(yaml::Node& scenario, const std::string& key, const yaml::Node& defaults);

/// Whether it gives one of the platform's devices a part, with `extends` or `like`.
bool chooses_a_part(const Override& change);

}  // namespace soctwin
