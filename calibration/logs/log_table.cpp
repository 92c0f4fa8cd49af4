#include "calibration/logs/log_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "calibration/logs/checksum.hpp"
#include "calibration/logs/inference.hpp"
#include "calibration/logs/log_text.hpp"
#include "calibration/logs/pattern_reader.hpp"
#include "calibration/logs/row_reader.hpp"
#include "calibration/logs/table_channels.hpp"
#include "calibration/logs/yaml_series.hpp"
#include "common/files/text_file.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

std::string read_text(const std::filesystem::path& path, LogTable& table) {
    const std::string bytes = read_file(path, largest_log_bytes);
    table.notes.sha256 = sha256_of(bytes);
    return decode_log(bytes, table.place);
}

void read_lines(std::string text, const LogFormat& format, RowsAre rows, LogTable& table) {
    if (rows == RowsAre::runs) {
        throw InputError{table.place,
                         fmt::format("this is a time series in the format {}; give a table with one run to a row",
                                     quote(format.name))};
    }
    table.format = format;
    table.notes.warnings.clear();
    read_by_patterns(std::move(text), table);
}

/// Cells that hold their units can be read under any words, so a title may pass for their header.
bool is_title(const TableLayout& layout, const ColumnPlan& plan) {
    return plan.format.name == inferred_format_name && plan.time && !plan.date &&
           read_header_words(layout.header[*plan.time], "").role != HeaderMeaning::Role::time;
}

void read_any_layout(std::string text, const std::optional<LogFormat>& chosen, RowsAre rows, LogTable& table) {
    const PatternMatch match = chosen
                                   ? PatternMatch{chosen->has_patterns() ? &*chosen : nullptr, chosen->has_patterns()}
                                   : recognise_patterns(text);
    if (match.is_certain) return read_lines(std::move(text), *match.format, rows, table);

    const bool is_lists = match.format == nullptr && is_yaml_series(text);
    if (is_lists) text = yaml_series_as_table(text, table.place.name);
    TableLayout layout;
    std::optional<ColumnPlan> plan;
    try {
        layout = find_table(text, table.place);
        layout.is_lists = is_lists;
        // A header that says enough comes first, since the cells under it may look like a tool's.
        if (match.format == nullptr || layout.header_line < match.line) {
            plan = plan_columns(layout, chosen, rows, table.place, table.notes.warnings);
        }
    } catch (const InputError&) {
        if (match.format == nullptr) throw;
    }
    if (plan && match.format != nullptr && is_title(layout, *plan)) plan.reset();
    if (!plan) return read_lines(std::move(text), *match.format, rows, table);
    table.format = plan->format;
    read_rows(layout, *plan, table);
}

}  // namespace

double TableColumn::usual_size() const {
    std::vector<double> sizes;
    for (const double value : values) {
        if (std::abs(value) > 0) sizes.push_back(std::abs(value));
    }
    if (sizes.empty()) return 0;
    const auto at = sizes.begin() + static_cast<std::ptrdiff_t>((sizes.size() - 1) * 9 / 10);
    std::nth_element(sizes.begin(), at, sizes.end());
    return *at;
}

LogTable read_log_table(const std::filesystem::path& path, const LogOptions& options, RowsAre rows) {
    LogTable table;
    table.place = Place{printable(path.string())};
    std::string text = read_text(path, table);
    const auto chosen = options.format ? std::optional{load_log_format(*options.format)} : std::nullopt;
    read_any_layout(std::move(text), chosen, rows, table);
    table.notes.format = table.format.name;
    if (!table.format.warning.empty()) {
        table.notes.warnings.push_back(table.place.name + ": " + printable(trim(table.format.warning)));
    }
    settle_channels(table, rows);
    return table;
}

}  // namespace soctwin::logs
