#pragma once

#include <vector>

#include "common/overrides.hpp"

namespace soctwin {

/// A board idles hotter under a governor that holds its clock than under one that lets it fall, so runs that differ
/// in a governor would start at different temperatures. These overrides make `changed` start as it would under the
/// governors of `base`. Both are scenario documents.
std::vector<Override> common_start(const yaml::Node& base, const yaml::Node& changed);

}  // namespace soctwin
