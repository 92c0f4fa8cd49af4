#include "cli/commands/sweep_table_part.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/error.hpp"
#include "common/store/table_reader.hpp"
#include "common/text/strings.hpp"
#include "sim/uncertainty/amount.hpp"

namespace soctwin::cli {
namespace {

constexpr std::size_t most_rows = 10'000;

/// A column of CSV is numeric if each cell is an amount of one kind.
void take_units(ReadColumn& column) {
    std::vector<double> numbers;
    for (const TableCell& cell : column.cells) {
        const auto amount = read_amount(cell.text);
        if (amount && numbers.empty()) column.unit = amount->unit;
        const auto number = amount ? number_in(*amount, column.unit) : std::nullopt;
        if (!number) return;
        numbers.push_back(*number);
    }
    for (std::size_t row = 0; row < numbers.size(); ++row) column.cells[row].number = numbers[row];
}

Json row_json(const std::vector<ReadColumn>& columns, std::size_t axes, std::size_t row) {
    Json json{{"point", row}, {"values", Json::object()}};
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const TableCell& cell = columns[i].cells[row];
        const Json value = !std::isnan(cell.number) ? Json(cell.number) : cell.text.empty() ? Json() : Json(cell.text);
        (i < axes ? json["values"] : json)[columns[i].name] = value;
    }
    json["pareto"] = json["pareto"] == 1;
    return json;
}

/// Counts what `sweep --json` counts, over all rows.
void add_tallies(Json& json, const std::vector<ReadColumn>& columns) {
    std::map<std::string, std::size_t> statuses;
    std::map<std::string, std::size_t> outside;
    for (const ReadColumn& column : columns) {
        for (const TableCell& cell : column.cells) {
            if (column.name == "status") ++statuses[cell.text];
            if (column.name != "outside_calibration" || cell.text.empty()) continue;
            for (const std::string& key : split(cell.text, ' ')) ++outside[key];
        }
    }
    json["statuses"] = statuses;
    json["trust"]["outside"] = Json::array();
    for (const auto& [key, count] : outside) json["trust"]["outside"].push_back({{"key", key}, {"points", count}});
}

std::size_t place_of(const std::vector<ReadColumn>& columns, const std::string& name) {
    const auto is_it = [&](const ReadColumn& column) { return column.name == name; };
    return static_cast<std::size_t>(std::find_if(columns.begin(), columns.end(), is_it) - columns.begin());
}

}  // namespace

std::vector<ReadColumn> read_sweep_columns(const std::filesystem::path& path) {
    std::vector<ReadColumn> columns = read_table_file(path, {"status", "time_s", "energy_j", "peak_c", "pareto"});
    if (columns.empty()) return columns;
    const std::vector<TableCell>& statuses = columns[place_of(columns, "status")].cells;
    const auto is_no_point = [](const TableCell& cell) { return cell.text.empty(); };
    if (const auto odd = std::find_if(statuses.begin(), statuses.end(), is_no_point); odd != statuses.end()) {
        throw InputError{
            Place{printable(path.string())},
            fmt::format("row {} has no status, so it is no point of the sweep; remove it", odd - statuses.begin() + 1)};
    }
    return columns;
}

std::optional<Json> sweep_from_table(const std::filesystem::path& path) {
    std::vector<ReadColumn> columns = read_sweep_columns(path);
    if (columns.empty()) return std::nullopt;
    const std::size_t axes = place_of(columns, "status");
    const std::size_t points = columns.front().cells.size();
    Json json{
        {"points", points}, {"has_all_rows", points <= most_rows}, {"axes", Json::array()}, {"rows", Json::array()}};
    for (std::size_t i = 0; i < axes; ++i) {
        take_units(columns[i]);
        const auto is_number = [](const TableCell& cell) { return !std::isnan(cell.number); };
        json["axes"].push_back({{"key", columns[i].name},
                                {"numeric", std::all_of(columns[i].cells.begin(), columns[i].cells.end(), is_number)},
                                {"unit", columns[i].unit}});
    }
    add_tallies(json, columns);
    const std::vector<TableCell>& on_front = columns[place_of(columns, "pareto")].cells;
    for (std::size_t row = 0; row < points && json["rows"].size() < most_rows; ++row) {
        if (points <= most_rows || on_front[row].number == 1) json["rows"].push_back(row_json(columns, axes, row));
    }
    return json;
}

}  // namespace soctwin::cli
