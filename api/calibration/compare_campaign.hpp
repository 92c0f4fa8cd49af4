#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "api/calibration/log_access.hpp"
#include "api/calibration/twin_request.hpp"
#include "api/json.hpp"
#include "api/listener.hpp"

namespace soctwin::api {

struct CompareCampaignRequest {
    /// A folder of captures.
    std::filesystem::path folder;
    LogAccess access;
    TwinRequest twin;
    /// Each replaces the workload of the captures that ran its kernels.
    std::vector<std::string> workloads;
    /// Whether to leave out the experiments that are not kept back as checks.
    bool only_checks = false;
};

struct ComparedExperiment {
    Experiment experiment;
    /// These hold no traces.
    std::vector<ComparedRun> runs;
    /// The rest is of the runs that count: those that no fit has seen, or all if there is none.
    Comparison median;
    Quality quality;
    std::size_t repeats = 0;
    bool was_fitted = false;
};

struct CompareCampaignResponse {
    Twin twin;
    /// Those that the campaign keeps back as checks come first.
    std::vector<ComparedExperiment> experiments;
    /// Why each capture that could not be compared was left out.
    std::vector<std::string> left_out;
    /// The caveats of all the experiments.
    Quality quality;
    /// Means over the experiments that no fit has seen. Each is absent if none of them predicts it.
    std::optional<double> held_out_time_error;
    std::optional<Kelvin> held_out_rmse;
    /// Over their rails.
    std::optional<double> held_out_energy_error;
};

/// Sees the first run of each experiment with its traces, which are too large to keep for a whole campaign.
/// `experiments` is how many the folder holds.
using FirstRunVisitor = std::function<void(const ComparedRun& run, std::size_t experiments)>;

/// Compares every capture in a campaign's folder, and takes the median of each experiment's repeats.
CompareCampaignResponse compare_campaign(const CompareCampaignRequest& request, Listener& listener,
                                         const FirstRunVisitor& visit_first_run = {});

Json to_json(const CompareCampaignResponse& response);

}  // namespace soctwin::api
