#pragma once

#include "hw-bridge/planner/trial_runs.hpp"

namespace soctwin::bridge {

/// How much a fit loses without an experiment.
enum class Worth { essential, useful, extra };

/// How thorough a plan is.
struct Effort {
    /// Of the long experiments' full lengths.
    double share = 1;
    Worth least_worth = Worth::extra;
};

struct ExperimentList {
    /// A campaign's `defaults` and `experiments`.
    yaml::Node defaults;
    yaml::Node experiments;
    /// What the effort had no room for.
    std::vector<std::string> dropped;
};

ExperimentList list_experiments(const Abilities& abilities, const std::vector<SizedProgram>& programs, Effort effort);

}  // namespace soctwin::bridge
