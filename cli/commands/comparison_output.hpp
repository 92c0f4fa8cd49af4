#pragma once

#include "calibration/validate/campaign.hpp"
#include "cli/report/report.hpp"

namespace soctwin::cli {

std::string drive_name(const Comparison& comparison);

/// What `compare --json` gives for one log, or for the median of several.
Json comparison_json(const Comparison& comparison, const Quality& quality, bool was_fitted);

/// Compares every capture in a campaign's folder, and shows the median of each experiment's repeats.
int compare_campaign(const std::string& folder, const Twin& twin, const Arguments& arguments, const Report& page);

}  // namespace soctwin::cli
