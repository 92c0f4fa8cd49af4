#include "calibration/logs/device_column.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "calibration/logs/cell_number.hpp"
#include "calibration/logs/log_format.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

/// A device may join late, so rows are taken from all over the table. A stretch holds two rounds of 256 devices.
constexpr std::size_t stretches = 8;
constexpr std::size_t rows_in_stretch = 512;
constexpr std::size_t most_bytes_in_stretch = std::size_t{1} << 17U;

/// Some of a table's rows, by column.
std::vector<std::vector<std::string>> spread_sample(const TableLayout& layout) {
    std::vector<std::vector<std::string>> columns(layout.header.size());
    std::size_t start = 0;
    for (std::size_t stretch = 1; stretch <= stretches && start < layout.body.size(); ++stretch) {
        const std::string_view text = layout.body.substr(start, most_bytes_in_stretch);
        RowSplitter rows{text, layout.separator, 1, RowSplitter::Comments::skipped};
        for (std::size_t row = 0; row < rows_in_stretch && rows.next(); ++row) {
            const Cells& cells = rows.cells();
            if (cells.size() < columns.size() || filled_width(cells) > columns.size() || !looks_like_data(cells))
                continue;
            for (std::size_t i = 0; i < columns.size(); ++i) columns[i].emplace_back(trim(cells[i]));
        }
        const std::size_t end = start + text.size() - rows.rest().size();
        start = layout.body.find_first_of("\r\n", std::max(end - 1, layout.body.size() / stretches * stretch));
    }
    return columns;
}

std::size_t count_values(const Cells& cells) {
    const std::set<std::string_view> values{cells.begin(), cells.end()};
    return values.size() - static_cast<std::size_t>(std::count_if(values.begin(), values.end(), is_missing));
}

std::size_t count_changes(const Cells& cells) {
    std::size_t changes = 0;
    for (std::size_t i = 1; i < cells.size(); ++i) changes += cells[i] != cells[i - 1] ? 1U : 0U;
    return changes;
}

/// Whether the cells hold several values, and each twice on average.
bool repeats_values(const Cells& cells) {
    const std::size_t values = count_values(cells);
    return values >= 2 && 2 * values <= cells.size();
}

/// Whether rows that share a time differ in these cells, which have hardly more values than such rows need.
bool tells_rows_apart(const Cells& cells, const Cells& times) {
    std::size_t sharing = 0;
    std::size_t alike = 0;
    std::size_t most_at_once = 0;
    std::set<std::string_view> at_once;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (i > 0 && times[i] != times[i - 1]) at_once.clear();
        // A column of notes is empty in most rows, and names no device.
        if (is_missing(cells[i])) continue;
        if (!at_once.empty()) ++sharing;
        if (!at_once.insert(cells[i]).second) ++alike;
        most_at_once = std::max(most_at_once, at_once.size());
    }
    // A logger may repeat a row now and then.
    return sharing >= 2 && 20 * alike <= sharing && count_values(cells) <= 2 * most_at_once;
}

/// What a header says of its column, from the most telling on.
enum class Hint { sensor, device, none, sample };

Hint hint_of(const std::string& header) {
    std::string word = column_key(header);
    for (const std::string_view ending : {"id", "idx", "index", "name", "num", "number"}) {
        if (word != ending && ends_with(word, ending)) word.resize(word.size() - ending.size());
    }
    const auto is_among = [&](std::string_view words) {
        return words.find(' ' + word + ' ') != std::string_view::npos;
    };
    if (is_among(" rail sensor zone thermalzone channel domain ")) return Hint::sensor;
    if (is_among(" index id name label device gpu cpu core cluster policy socket package node ch port "))
        return Hint::device;
    // These count the samples of one batch.
    return is_among(" sample seq sequence tick ") ? Hint::sample : Hint::none;
}

bool names_devices(const Cells& cells, const Cells& times, Hint hint) {
    if (!repeats_values(cells)) return false;
    if (tells_rows_apart(cells, times)) return true;
    if (hint == Hint::none) return false;
    // A column "cpu" of loads also changes on each row, but in no fixed order.
    const auto numbers = static_cast<std::size_t>(std::count_if(cells.begin(), cells.end(), looks_numeric));
    if (2 * numbers > cells.size()) return goes_round_in_order(cells);
    // Sensors may be read at unlike rates, but a label that stays for many rows names a phase.
    const std::size_t changes = count_changes(cells);
    return 2 * changes > cells.size() || (hint == Hint::sensor && changes >= 2 * count_values(cells));
}

}  // namespace

bool goes_round_in_order(const Cells& cells) {
    std::map<std::string_view, std::string_view> successor;
    std::size_t in_order = 0;
    for (std::size_t i = 1; i < cells.size(); ++i) {
        if (cells[i] != cells[i - 1] && successor.try_emplace(cells[i - 1], cells[i]).first->second == cells[i])
            ++in_order;
    }
    return in_order > 0 && 4 * in_order >= 3 * (cells.size() - 1);
}

std::optional<std::size_t> find_device_column(const TableLayout& layout, const std::vector<HeaderMeaning>& meanings,
                                              std::size_t time) {
    const auto is_unused = [](const HeaderMeaning& meaning) { return meaning.role == HeaderMeaning::Role::unknown; };
    if (std::none_of(meanings.begin(), meanings.end(), is_unused)) return std::nullopt;
    const auto columns = spread_sample(layout);
    const Cells times(columns[time].begin(), columns[time].end());
    for (const Hint hint : {Hint::sensor, Hint::device, Hint::none}) {
        for (std::size_t i = 0; i < meanings.size(); ++i) {
            if (!is_unused(meanings[i]) || hint_of(layout.header[i]) != hint) continue;
            if (names_devices(Cells(columns[i].begin(), columns[i].end()), times, hint)) return i;
        }
    }
    return std::nullopt;
}

}  // namespace soctwin::logs
