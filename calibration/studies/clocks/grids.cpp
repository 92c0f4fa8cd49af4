#include "calibration/studies/clocks/grids.hpp"

#include "calibration/fit/table_fit.hpp"
#include "calibration/logs/log.hpp"
#include "calibration/studies/data_sets.hpp"
#include "common/files/text_file.hpp"
#include "common/text/named_rows.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::clocks {
namespace {

/// That board ran the A7 at 1500 MHz too, which the bundled one cannot.
constexpr double fastest_a7_mhz = 1400;

/// A data set's only table, whose cells are found by the position of their column among `columns`.
class Rows {
public:
    Rows(const std::filesystem::path& data, const char* set, const std::vector<std::string>& columns)
        : path_{data / set / load_data_set(set).files.front().path},
          text_{read_file(path_, largest_log_bytes)},
          rows_{text_, printable(path_.string()), columns} {
        rows_.require_header();
    }

    bool next() { return rows_.next(); }
    std::string text(std::size_t i) const { return std::string{rows_.cell(rows_.required_columns()[i])}; }
    double number(std::size_t i) const { return rows_.number(rows_.required_columns()[i]); }
    const Place& place() const { return rows_.place(); }

private:
    std::filesystem::path path_;
    std::string text_;
    NamedRows rows_;
};

Rows orin_rows(const std::filesystem::path& data) {
    return {data, data_sets::orin_nano, {"campaign", "workload", "emc_mhz", "gpu_mhz", "p50_ms", "writers_gbps"}};
}

TableRow orin_row(const Rows& rows) {
    return {
        rows.place(), milliseconds(rows.number(4)), {{"dram", rows.number(2)}, {"gpu", rows.number(3)}}, {{"gpu", 1}}};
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
    for (Rows rows{data, data_sets::xu3_tasks, {"task", "cluster", "mhz", "relative_time"}}; rows.next();) {
        const std::string cluster = rows.text(1);
        if (rows.text(0) == "idle" || (cluster == "little" && rows.number(2) > fastest_a7_mhz)) continue;
        grids[rows.text(0) + " on " + cluster].push_back(
            {rows.place(), Seconds{rows.number(3)}, {{cluster, rows.number(2)}}, {{cluster, 1}}, {{cluster, 1}}});
    }
    return grids;
}

Grids read_xavier(const std::filesystem::path& data) {
    Grids grids;
    for (Rows rows{
             data, data_sets::xavier, {"board", "workload", "cpu_mhz", "gpu_mhz", "emc_mhz", "time_s", "energy_j"}};
         rows.next();) {
        if (rows.text(0) != "agx-xavier") continue;
        TableRow row{rows.place(),
                     Seconds{rows.number(5)},
                     {{"cpu", rows.number(2)}, {"gpu", rows.number(3)}, {"dram", rows.number(4)}},
                     {{"gpu", 1}}};
        row.energy = Joules{rows.number(6)};
        grids[rows.text(1)].push_back(std::move(row));
    }
    return grids;
}

Grids read_orin(const std::filesystem::path& data) {
    Grids grids;
    for (Rows rows = orin_rows(data); rows.next();) {
        if (rows.text(0) == "gpu-sweep") grids[rows.text(1)].push_back(orin_row(rows));
    }
    return grids;
}

std::vector<OrinCoRun> read_orin_co_runs(const std::filesystem::path& data) {
    std::vector<OrinCoRun> runs;
    for (Rows rows = orin_rows(data); rows.next();) {
        if (!rows.text(5).empty()) runs.push_back({rows.text(1), orin_row(rows), BytesPerSecond{1e9 * rows.number(5)}});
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
