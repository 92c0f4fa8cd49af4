#include "calibration/studies/clocks/grids.hpp"

#include "calibration/fit/table_fit.hpp"
#include "calibration/studies/data_sets.hpp"
#include "calibration/studies/data_table.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::clocks {
namespace {

/// That board ran the A7 at 1500 MHz too, which the bundled one cannot.
constexpr double fastest_a7_mhz = 1400;

DataTable orin_rows(const std::filesystem::path& data) {
    return {first_file_of(data_sets::orin_nano, data),
            {"campaign", "workload", "emc_mhz", "gpu_mhz", "p50_ms", "writers_gbps"}};
}

TableRow orin_row(const DataTable& rows) {
    return {rows.place(),
            milliseconds(rows.number("p50_ms")),
            {{"dram", rows.number("emc_mhz")}, {"gpu", rows.number("gpu_mhz")}},
            {{"gpu", 1}}};
}

std::vector<TableRow> part_of(const std::vector<TableRow>& grid, bool wants_corners) {
    std::map<std::string, std::pair<double, double>> ends;
    for (const TableRow& row : grid) {
        for (const auto& [device, mhz] : row.frequency_mhz) {
            auto& [least, most] = ends.try_emplace(device, mhz, mhz).first->second;
            least = std::min(least, mhz);
            most = std::max(most, mhz);
        }
    }
    const auto is_at_an_end = [&](const auto& clock) {
        return clock.second == ends.at(clock.first).first || clock.second == ends.at(clock.first).second;
    };
    std::vector<TableRow> part;
    std::copy_if(grid.begin(), grid.end(), std::back_inserter(part), [&](const TableRow& row) {
        return std::all_of(row.frequency_mhz.begin(), row.frequency_mhz.end(), is_at_an_end) == wants_corners;
    });
    return part;
}

}  // namespace

Grids read_xu3_tasks(const std::filesystem::path& data) {
    Grids grids;
    DataTable rows{first_file_of(data_sets::xu3_tasks, data), {"task", "cluster", "mhz", "relative_time"}};
    while (rows.next()) {
        const std::string cluster = rows.text("cluster");
        if (rows.text("task") == "idle" || (cluster == "little" && rows.number("mhz") > fastest_a7_mhz)) continue;
        grids[rows.text("task") + " on " + cluster].push_back({rows.place(),
                                                               Seconds{rows.number("relative_time")},
                                                               {{cluster, rows.number("mhz")}},
                                                               {{cluster, 1}},
                                                               {{cluster, 1}}});
    }
    return grids;
}

Grids read_xavier(const std::filesystem::path& data) {
    Grids grids;
    DataTable rows{first_file_of(data_sets::xavier, data),
                   {"board", "workload", "cpu_mhz", "gpu_mhz", "emc_mhz", "time_s", "energy_j"}};
    while (rows.next()) {
        if (rows.text("board") != "agx-xavier") continue;
        TableRow row{
            rows.place(),
            Seconds{rows.number("time_s")},
            {{"cpu", rows.number("cpu_mhz")}, {"gpu", rows.number("gpu_mhz")}, {"dram", rows.number("emc_mhz")}},
            {{"gpu", 1}}};
        row.energy = Joules{rows.number("energy_j")};
        grids[rows.text("workload")].push_back(std::move(row));
    }
    return grids;
}

Grids read_orin(const std::filesystem::path& data) {
    Grids grids;
    for (DataTable rows = orin_rows(data); rows.next();) {
        if (rows.text("campaign") == "gpu-sweep") grids[rows.text("workload")].push_back(orin_row(rows));
    }
    return grids;
}

std::vector<OrinCoRun> read_orin_co_runs(const std::filesystem::path& data) {
    std::vector<OrinCoRun> runs;
    for (DataTable rows = orin_rows(data); rows.next();) {
        if (!rows.text("writers_gbps").empty())
            runs.push_back({rows.text("workload"), orin_row(rows), BytesPerSecond{1e9 * rows.number("writers_gbps")}});
    }
    return runs;
}

std::vector<TableRow> corners_of(const std::vector<TableRow>& grid) { return part_of(grid, true); }
std::vector<TableRow> without_corners(const std::vector<TableRow>& grid) { return part_of(grid, false); }

Scenario inferred_twin(const std::vector<TableRow>& rows, const Platform& board) {
    const yaml::Node workload = infer_workload(rows, board);
    Scenario twin = default_scenario(board, read_workload(yaml::Value{workload}));
    apply_fit(fit_workload(timed_runs_of(rows, twin)), twin);
    return twin;
}

}  // namespace soctwin::clocks
