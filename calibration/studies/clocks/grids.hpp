#pragma once

#include "calibration/logs/timed_runs.hpp"
#include "sim/scenario/scenario.hpp"

// Programs that were timed over a grid of clocks, on three boards. `data` is the folder of data sets.
namespace soctwin::clocks {

/// By program.
using Grids = std::map<std::string, std::vector<TableRow>>;

/// One core's tasks, on the A7 and on the A15. The times are relative, and are taken as seconds.
Grids read_xu3_tasks(const std::filesystem::path& data);
Grids read_xavier(const std::filesystem::path& data);
/// The sweeps over the GPU's and the DRAM's clocks.
Grids read_orin(const std::filesystem::path& data);

/// A run on the Orin's GPU while CPU threads write to memory.
struct OrinCoRun {
    std::string program;
    TableRow row;
    BytesPerSecond writes;
};

std::vector<OrinCoRun> read_orin_co_runs(const std::filesystem::path& data);

/// The rows in which every clock is the slowest or the fastest of the grid.
std::vector<TableRow> corners_of(const std::vector<TableRow>& grid);
std::vector<TableRow> without_corners(const std::vector<TableRow>& grid);

/// What `calibrate workload` makes of those rows alone.
Scenario inferred_twin(const std::vector<TableRow>& rows, const Platform& board);

}  // namespace soctwin::clocks
