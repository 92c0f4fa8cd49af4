#pragma once

#include "calibration/compare/fitted_runs.hpp"
#include "calibration/logs/timed_runs.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin {

/// The workload on the platform, before a row's settings. Throws an InputError for a task graph.
Scenario table_scenario(const Platform& platform, const yaml::Node& workload);

/// `base` with a row's clocks, split and cores. Throws an InputError, at the row, if the platform has no such device,
/// rail or setting.
Scenario scenario_of(const TableRow& row, Scenario base);

struct RowComparison {
    Seconds time;
    /// NaN where the platform states no power.
    Joules energy;
    bool was_fitted = false;
    /// For the rails that the row has.
    std::map<std::string, double> power_w = {};
};

/// Mean absolute errors over the rows that have the figure; absent if none has, or the twin cannot give it. Fitted rows
/// count only if there are no others.
struct TableComparison {
    /// Parallel to the table's.
    std::vector<RowComparison> rows;
    std::size_t fitted_rows = 0;
    double time_error = 0;
    std::optional<double> energy_error;
    std::map<std::string, std::optional<double>> rail_errors;

    bool are_all_fitted() const { return fitted_rows == rows.size(); }
};

/// Simulates each row. Throws a RunError if the twin cannot finish one.
TableComparison compare_rows(const std::vector<TableRow>& rows, const Scenario& base, const FittedRuns& fitted = {});

}  // namespace soctwin
