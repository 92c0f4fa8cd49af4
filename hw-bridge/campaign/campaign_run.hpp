#pragma once

#include "hw-bridge/campaign/campaign.hpp"

namespace soctwin::bridge {

struct ExperimentOutcome {
    std::string name;
    /// "complete", "kept" from an earlier run, "overheated", "failed", or "planned" if it has not run.
    std::string status;
    std::string problem;
};

/// Which experiments `folder` already holds. Throws an InputError if it holds one that was made with other settings.
std::vector<ExperimentOutcome> survey(const std::vector<Experiment>& experiments, const fs::path& folder);

/// Runs those that are still planned, each into a capture below `folder`. One that fails does not stop the others.
/// `progress` gets a line before each.
std::vector<ExperimentOutcome> run_campaign(Rig& rig, const std::vector<Experiment>& experiments,
                                            const fs::path& folder, const Notify& progress);

/// Such as "27 min 30 s".
std::string minutes_text(Seconds time);

}  // namespace soctwin::bridge
