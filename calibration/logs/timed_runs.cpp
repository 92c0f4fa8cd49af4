#include "calibration/logs/timed_runs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "calibration/logs/cell_number.hpp"
#include "calibration/logs/log_text.hpp"
#include "common/files/text_file.hpp"
#include "common/text/named_rows.hpp"

namespace soctwin {
namespace {

constexpr std::uint64_t largest_table_bytes = 64U << 20U;

/// Columns whose name goes on with that of a device or a rail.
struct Family {
    std::string_view prefix;
    std::map<std::string, double> TableRow::*values;
};

constexpr std::array<Family, 4> families{{{"frequency_mhz.", &TableRow::frequency_mhz},
                                          {"split.", &TableRow::split},
                                          {"cores.", &TableRow::cores},
                                          {"power_w.", &TableRow::power_w}}};

const Family* family_of(const std::string& name) {
    const auto holds = [&](const Family& family) { return starts_with(lower_case(name), family.prefix); };
    const auto* found = std::find_if(families.begin(), families.end(), holds);
    return found != families.end() ? found : nullptr;
}

/// To pass over such a column would silently drop a setting or a measurement.
bool is_near_miss(const std::string& name) {
    const auto stems = {"freq", "mhz", "ghz", "clock", "split", "share", "cores", "power", "energy"};
    return std::any_of(stems.begin(), stems.end(),
                       [&](const char* stem) { return name.find(stem) != std::string::npos; });
}

std::string text_of(const std::filesystem::path& path) {
    return logs::decode_log(read_file(path, largest_table_bytes), Place{printable(path.string())});
}

void check_header(const NamedRows& rows, TableOfRuns& table) {
    std::set<std::string> seen;
    for (const std::string& name : rows.names()) {
        const std::string lower = lower_case(name);
        if (name.empty()) continue;
        if (!seen.insert(lower).second) rows.fail(fmt::format("the column {} is there twice; keep one", quote(name)));
        if (family_of(name) != nullptr || lower == "time_s" || lower == "energy_j" || lower == "workload") continue;
        if (is_near_miss(lower)) {
            rows.fail(
                fmt::format("the column {} is none of frequency_mhz.DEVICE, split.DEVICE, cores.DEVICE, power_w.RAIL "
                            "and energy_j; rename or remove it",
                            quote(name)));
        }
        table.other_columns.push_back(name);
    }
}

double share_in(const NamedRows& rows, std::size_t column) {
    const std::string_view cell = trim(rows.cell(column));
    if (!ends_with(cell, "%")) return rows.number(column);
    NumberCells percentages;
    const std::string_view digits = trim(cell.substr(0, cell.size() - 1));
    percentages.observe(digits);
    const std::optional<double> percent = percentages.read(digits);
    return percent ? *percent / 100 : rows.number(column);
}

double positive_in(const NamedRows& rows, std::size_t column) {
    const double value = rows.number(column);
    if (value <= 0) rows.fail(fmt::format("{} is {:g}; it must be above 0", quote(rows.names()[column]), value));
    return value;
}

TableRow read_row(const NamedRows& rows) {
    TableRow row{rows.place(), Seconds{positive_in(rows, rows.required_columns().front())}};
    for (std::size_t column = 0; column < rows.names().size(); ++column) {
        const std::string& name = rows.names()[column];
        if (logs::is_missing(trim(rows.cell(column)))) continue;
        if (lower_case(name) == "energy_j") row.energy = Joules{positive_in(rows, column)};
        const Family* family = family_of(name);
        if (family == nullptr) continue;
        // A header that was put in capitals says nothing of a name's own case.
        const std::string spelt = starts_with(name, family->prefix) ? name : lower_case(name);
        (row.*family->values)[spelt.substr(family->prefix.size())] =
            family->values == &TableRow::split   ? share_in(rows, column)
            : family->values == &TableRow::cores ? rows.number(column)
                                                 : positive_in(rows, column);
    }
    return row;
}

}  // namespace

bool looks_like_table_of_runs(const std::filesystem::path& path, bool needs_settings) {
    std::error_code absent;
    if (!std::filesystem::is_regular_file(path, absent) ||
        std::filesystem::file_size(path, absent) > largest_table_bytes)
        return false;
    try {
        const std::string text = text_of(path);
        const NamedRows rows{text, "", {"time_s"}};
        const auto is_setting = [](const std::string& name) {
            const std::string key = lower_case(name);
            return starts_with(key, "split.") || starts_with(key, "cores.") || starts_with(key, "frequency_mhz.");
        };
        // With its time misnamed it is still a table, whose reader says what the header lacks.
        if (!rows.has_header()) return lower_case(text.substr(0, text.find('\n'))).find("split.") != std::string::npos;
        return (!needs_settings || std::any_of(rows.names().begin(), rows.names().end(), is_setting));
    } catch (const InputError&) {
        // It is not text, and the reader of traces will say what is wrong with it.
        return false;
    }
}

TableOfRuns read_table_of_runs(const std::filesystem::path& path, const std::optional<std::string>& only_workload) {
    const Place place{printable(path.string())};
    const std::string text = text_of(path);
    NamedRows rows{text, place.name, {"time_s"}};
    rows.require_header();
    const auto is_workload = [](const std::string& name) { return lower_case(name) == "workload"; };
    const auto workload_column = static_cast<std::size_t>(
        std::find_if(rows.names().begin(), rows.names().end(), is_workload) - rows.names().begin());
    const bool names_workloads = workload_column < rows.names().size();
    if (only_workload && !names_workloads)
        throw InputError{place, "it has no column 'workload'; drop --only-workload, or only_workload in a suite"};
    TableOfRuns table;
    check_header(rows, table);
    std::set<std::string> workloads;
    while (rows.next()) {
        const std::string workload{names_workloads ? trim(rows.cell(workload_column)) : ""};
        workloads.insert(workload);
        if (only_workload && workload != *only_workload) continue;
        if (table.rows.size() == most_table_rows)
            rows.fail(fmt::format("the limit is {} runs; give fewer", most_table_rows));
        table.rows.push_back(read_row(rows));
    }
    const std::vector<std::string> names{workloads.begin(), workloads.end()};
    if (names.empty()) throw InputError{place, "it has no runs; add a row for each"};
    if (table.rows.empty())
        throw InputError{place,
                         fmt::format("it has no run of {}; {}", quote(*only_workload), suggest(*only_workload, names))};
    if (!only_workload && names.size() > 1) {
        throw InputError{place, fmt::format("it has runs of {} workloads, such as {} and {}; pick one with "
                                            "--only-workload, or only_workload in a suite",
                                            names.size(), quote(names[0]), quote(names[1]))};
    }
    return table;
}

}  // namespace soctwin
