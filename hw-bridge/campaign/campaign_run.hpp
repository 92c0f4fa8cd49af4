#pragma once

#include "hw-bridge/campaign/campaign.hpp"

namespace soctwin::bridge {

struct ExperimentOutcome {
    /// "complete", "kept" from an earlier run, "overheated", "failed", or "planned" if it has not run.
    std::string status;
    std::string problem;
};

/// Keeps every other campaign out of a folder for as long as it lives.
class FolderLock {
public:
    /// Makes the folder if need be. Throws an InputError if another campaign is using it.
    explicit FolderLock(const fs::path& folder);

private:
    Descriptor folder_;
};

/// Throws an InputError for the first clock or fan that an experiment asks for and the board lacks.
void check_against_board(const Rig& rig, const std::vector<Experiment>& experiments);

/// Which experiments `folder` already holds. Throws an InputError if anything that shaped one of them has changed.
std::vector<ExperimentOutcome> survey(const Rig& rig, const std::vector<Experiment>& experiments,
                                      const fs::path& folder);

/// Runs those that are still planned, each into a capture below `folder`, which must be locked. One that fails does not
/// stop the others. `progress` gets a line before each.
std::vector<ExperimentOutcome> run_campaign(Rig& rig, const std::vector<Experiment>& experiments,
                                            const fs::path& folder, const Notify& progress);

/// Such as "27 min 30 s".
std::string minutes_text(Seconds time);

}  // namespace soctwin::bridge
