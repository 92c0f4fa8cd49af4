#pragma once

#include <filesystem>

#include "api/exploration/rerun.hpp"
#include "api/simulation/trust_report.hpp"
#include "common/trace/capture_quality.hpp"
#include "common/trace/trace_sink.hpp"
#include "sim/optimize/optimizer.hpp"

namespace soctwin::api {

/// What chooses a setting: a search on the twin, or one of the papers' analytic models.
enum class SearchModel { twin, optic, optic_no_contention, optic_no_thermal, two_point };

/// In the order of the enumeration.
const std::vector<std::string>& search_model_names();
const std::string& name_of(SearchModel model);

struct OptimizeRequest {
    /// A split, a clock or a governor among its overrides stays. What its file says of them is only a start.
    ScenarioSource scenario;
    Goal goal = {};
    /// The first one's choice is the answer. The twin joins them if it is missing, since it prices their choices.
    std::vector<SearchModel> models = {};
    bool splits_each_kernel = false;
    /// Whether to choose each launch's work-group size first.
    bool chooses_work_groups = false;
    /// A folder of captured STREAM runs for OPTiC's contention model, which simulates them otherwise.
    std::optional<std::filesystem::path> stream_captures = {};
    /// Whether those captures may come from a stand-in board.
    bool is_rehearsal = false;
    Draws draws = {};
    /// Receives the trace of the best setting, if it is not null. It must be new.
    TraceSink* trace_sink = nullptr;
};

/// A setting that a model chose, or that serves as a baseline.
struct CandidateSetting {
    std::string name;
    Choice choice;
    Rerun rerun;
    /// What the model itself expected; absent for the twin and the baselines.
    std::optional<Score> predicted = {};
};

struct OptimizeResponse {
    soctwin::Scenario scenario;
    Goal goal;
    SearchSpace space;
    /// In the order of the request.
    std::vector<CandidateSetting> models;
    std::vector<CandidateSetting> baselines;
    std::size_t simulations = 0;
    /// Of the best setting.
    TrustReport trust;
    /// The gain over the top clock, draw by draw.
    std::optional<Interval> gain_spread;
    /// The caveats of the STREAM captures, if any were asked for.
    std::optional<Quality> stream_quality;
    /// If so, the scenario's launches have the chosen sizes.
    bool has_chosen_work_groups = false;

    /// If no setting is within the limits, the nearest.
    const CandidateSetting& best() const { return models.front(); }
    /// As set, or where the split has no one set of shares, as it came out.
    double share_of(const CandidateSetting& candidate, DeviceId device) const;
    Hertz clock_of(const CandidateSetting& candidate, DeviceId device) const;
    /// The share of a baseline's cost that the best setting saves.
    double gain_over(const CandidateSetting& baseline) const;
    /// How much more a model's choice costs than the twin's, as a fraction.
    double loss_of(const CandidateSetting& model) const;
    /// What runs the best setting on a board; absent for a task graph or a network, which the bridge cannot run.
    std::optional<std::string> bridge_command() const;
    /// The same for the program that the workload was recorded from, if any.
    std::optional<std::string> split_command() const;
};

/// Finds the best split and clocks. Throws a RunError if even the best setting does not finish.
OptimizeResponse optimize(const OptimizeRequest& request, Listener& listener);

Json to_json(const OptimizeResponse& response);

}  // namespace soctwin::api
