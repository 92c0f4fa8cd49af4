#pragma once

#include "api/calibration/twin_request.hpp"
#include "api/json.hpp"
#include "api/listener.hpp"
#include "calibration/compare/table_runs.hpp"

namespace soctwin::api {

struct CompareTableRequest {
    std::filesystem::path table;
    /// Of its settings, only the platform, the overrides and the ambient apply to a table.
    TwinRequest twin;
    /// A bundled name or a file.
    std::string workload;
    /// Picks the rows of a table that has several workloads.
    std::optional<std::string> only_workload;
};

struct CompareTableResponse {
    std::vector<TableRow> rows;
    TableComparison comparison;
};

/// Simulates each run of a table, and gives the errors in time, energy and each rail's power.
CompareTableResponse compare_table(const CompareTableRequest& request, Listener& listener);

Json to_json(const CompareTableResponse& response);

}  // namespace soctwin::api
