#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/error.hpp"
#include "common/units.hpp"

// A table of runs: a CSV file with a row for each measured run. docs/reference/logs.md describes its columns.
namespace soctwin {

/// One row. The maps are by device or rail, and lack those whose cell is empty.
struct TableRow {
    Place place;
    Seconds time;
    std::map<std::string, double> frequency_mhz = {};
    std::map<std::string, double> split = {};
    std::map<std::string, double> cores = {};
    std::map<std::string, double> power_w = {};
    std::optional<Joules> energy = {};
};

struct TableOfRuns {
    std::vector<TableRow> rows;
    /// The names of the columns that mean nothing to soctwin, such as notes.
    std::vector<std::string> other_columns;
};

inline constexpr std::size_t most_table_rows = 100'000;

/// Whether the file is text whose header has `time_s`. With `needs_settings`, a column must also give a split or cores,
/// as that of no log over time does.
bool looks_like_table_of_runs(const std::filesystem::path& path, bool needs_settings);

/// Throws an InputError if the table has several workloads and `only_workload` does not pick one.
TableOfRuns read_table_of_runs(const std::filesystem::path& path, const std::optional<std::string>& only_workload);

}  // namespace soctwin
