#pragma once

#include "hw-bridge/campaign/campaign.hpp"

namespace soctwin::bridge {

inline constexpr Seconds default_budget{30 * 60};

/// A campaign, less its `platform`, of all that calibrating the rig's platform needs and that its machine can set and
/// measure. The most thorough one that takes no longer than `budget` is chosen, and its `left_out` says what it lacks.
/// `platform` is the document of the rig's. Throws an InputError if the budget is too small for any.
yaml::Node plan_campaign(Rig& rig, const yaml::Node& platform, Seconds budget);

}  // namespace soctwin::bridge
