#pragma once

#include "api/listener.hpp"
#include "calibration/compare/fit_record.hpp"
#include "calibration/logs/timed_runs.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin::api {

struct TableInput {
    LogRecord record;
    std::vector<TableRow> rows;
};

/// Reads a table of runs, and says which of its columns are passed over.
TableInput open_table(const std::filesystem::path& path, const std::optional<std::string>& only_workload,
                      Listener& listener);

/// The workload on the platform, before a row's settings. Throws an InputError for a task graph.
Scenario table_scenario(const Platform& platform, const yaml::Node& workload);

}  // namespace soctwin::api
