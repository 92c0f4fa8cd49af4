#pragma once

#include <nlohmann/json.hpp>

#include "api/calibration/compare_campaign.hpp"
#include "cli/report/report.hpp"

namespace soctwin::cli {

/// Gathers the traces of a campaign's page while its runs are compared.
class CampaignPart {
public:
    /// This object must outlive it.
    api::FirstRunVisitor visitor();
    Json json(const std::string& folder, const api::CompareCampaignResponse& campaign) const;

private:
    Json overlays_ = Json::array();
};

std::string campaign_summary(const api::CompareCampaignResponse& campaign);

/// What `compare` does with a campaign's folder. Returns the exit status.
int run_compare_campaign(const api::CompareCampaignRequest& request, bool as_json, const Report& page);

}  // namespace soctwin::cli
