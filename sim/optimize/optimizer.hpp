#pragma once

#include "sim/optimize/goal.hpp"
#include "sim/optimize/setting.hpp"

namespace soctwin {

/// A setting, and what the twin says of it.
struct Choice {
    Setting setting;
    Result result;

    /// Its result's, kept because a search asks for it again and again.
    Score figures = {};

    Choice() = default;
    Choice(Setting tried, Result simulated);

    const Score& score() const { return figures; }
};

/// Simulates a setting. A run that would pass the time limit is an outcome too.
Choice try_setting(Scenario scenario, const Setting& setting);

struct Optimum {
    /// If no setting meets the limits, the nearest.
    Choice best;
    std::size_t simulations = 0;
};

/// Searches every set of the free devices, their clocks and their shares.
Optimum optimize(const Scenario& scenario, const Goal& goal, const SearchSpace& space);

/// Whether it is a list of kernels, or a task graph that runs as one does, with no threads beside it and no
/// duration. A forecast bounds what those can reach.
bool is_like_a_plain_workload(const Scenario& scenario);

/// What `optimize` does for any other scenario. It simulates every setting that it considers.
Optimum optimize_graph(const Scenario& scenario, const Goal& goal, const SearchSpace& space);

/// The one task that follows the scenario's split, if that is a network; or else null. It lives in `graph`.
const Task* mapped_network(const Workload& workload, const TaskGraph& graph);

/// What `optimize` does for such a workload. Each layer gets shares of its own.
Optimum optimize_mapping(const Scenario& scenario, const Goal& goal, const SearchSpace& space);

/// What an optimum is measured against, whatever the limits. A part is absent if no free device is of its kind, or if
/// the workload is neither like a plain one nor a network without a duration.
struct Baselines {
    /// Each at its best clocks.
    std::optional<Choice> cpu_alone;
    std::optional<Choice> gpu_alone;
    std::optional<Choice> npu_alone;
    /// Every free device at its top clock, with a balanced split.
    Choice top_clock;
};

Baselines find_baselines(const Scenario& scenario, Objective objective, const SearchSpace& space);

/// The share of the baseline's cost that `score` saves.
inline double gain_over(const Score& baseline, const Score& score, Objective objective) {
    return baseline.is_ok() ? 1 - score.cost(objective) / baseline.cost(objective) : NAN;
}

}  // namespace soctwin
