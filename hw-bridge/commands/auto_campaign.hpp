#pragma once

#include "common/console/command_line.hpp"
#include "hw-bridge/campaign/campaign.hpp"

namespace soctwin::bridge {

/// The plan that `folder` holds. If it holds none, this describes the machine, plans, and writes both there.
/// In a dry run the plan is made without loading the machine, and nothing is written.
CampaignFile load_auto_campaign(const Arguments& flags, const fs::path& folder);

}  // namespace soctwin::bridge
