#pragma once

#include <memory>
#include <vector>

#include "calibration/fit/counter_selection.hpp"
#include "calibration/logs/run_table.hpp"
#include "platform-models/power/counter_model_file.hpp"

namespace soctwin {

/// Each run's fold. Workloads are dealt out in the order of their names, so none is in two folds.
std::vector<std::size_t> folds_by_workload(const std::vector<RunMeans>& runs, std::size_t most_folds);

/// Least squares on one table's relative errors, made cheap to repeat for many sets of counters.
/// The shape of leakage, the weight of outliers and the damping of slopes are settled once, on all counters.
class CounterRegression {
public:
    /// The table needs two workloads or more, and must outlive this.
    explicit CounterRegression(const RunTable& table);
    ~CounterRegression();
    CounterRegression(const CounterRegression&) = delete;
    CounterRegression& operator=(const CounterRegression&) = delete;

    /// The mean relative error of the runs, each predicted from the other folds' workloads.
    double validation_error(const CounterSet& counters) const;
    CounterModel model(const CounterSet& counters) const;
    /// Standard errors come from leaving out one fold at a time, since one workload's runs err together.
    CounterModelOrigin origin(const CounterSet& counters) const;

private:
    struct Problem;
    std::unique_ptr<Problem> problem_;
};

}  // namespace soctwin
