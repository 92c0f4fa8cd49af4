#pragma once

#include "api/calibration/compare_campaign.hpp"
#include "cli/report/report.hpp"

namespace soctwin::cli {

/// What `compare` does with a campaign's folder. Returns the exit status.
int run_compare_campaign(const api::CompareCampaignRequest& request, bool as_json, const Report& page);

}  // namespace soctwin::cli
