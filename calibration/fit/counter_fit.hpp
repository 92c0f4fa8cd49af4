#pragma once

#include <optional>
#include <string>
#include <vector>

#include "calibration/fit/counter_selection.hpp"
#include "calibration/logs/run_table.hpp"
#include "platform-models/power/counter_model_file.hpp"

namespace soctwin {

inline constexpr std::size_t most_counter_runs = 10'000;
inline constexpr std::size_t most_counters = 80;
inline constexpr std::size_t fewest_counter_workloads = 5;
inline constexpr std::size_t counter_folds = 5;

struct CounterFit {
    CounterModel model;
    CounterModelOrigin origin;
    /// The best set of each size. An error is that of choosing and fitting so many counters without each fold.
    std::vector<ScoredSet> sets;
    /// That of the chosen set, which is over the wanted error only if every set's is.
    double selection_error = 0;
};

/// Errors are relative to the measured power.
struct CounterScore {
    double mape = 0;
    /// Of the plain linear model with every counter, on the same runs.
    double baseline_mape = 0;
    std::string worst_workload;
    double worst_workload_mape = 0;
    std::size_t runs = 0;
    std::size_t workloads = 0;
};

/// Finds the smallest set of counters whose error, with folds by workload, is at most `max_error`.
/// Throws an InputError if the table cannot support that.
CounterFit fit_counters(const RunTable& table, std::optional<double> max_error = {});

/// Repeats the whole fit, the choice of counters included, without each fold's workloads, and predicts them.
CounterScore cross_validate_counters(const RunTable& table, std::optional<double> max_error = {});

/// What the model gives for each run.
std::vector<Watts> model_powers(const CounterModel& model, const RunTable& table);

/// Scores a model that was fitted on `train` on the runs of `test`.
CounterScore score_counters(const CounterModel& model, const RunTable& train, const RunTable& test);

}  // namespace soctwin
