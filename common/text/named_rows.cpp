#include "common/text/named_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace soctwin {
namespace {

/// The header must end within this much of the top.
constexpr std::size_t most_searched_bytes = std::size_t{1} << 16U;

using Cells = std::vector<std::string_view>;

/// A row of a table may itself start with '#', so a comment is one cell, or has a blank after its '#'.
bool is_comment(const Cells& cells) {
    const std::string_view first = cells.front();
    return starts_with(first, "#") && (filled_width(cells) == 1 || starts_with(first, "# "));
}

}  // namespace

NamedRows::NamedRows(std::string_view text, std::string name, const std::vector<std::string>& required)
    : text_{text}, place_{std::move(name)}, required_{required}, reader_{{}, ','} {
    refuse_utf16(text, place_);
    for (const char separator : {',', ';', '\t'}) {
        if (find_header(separator)) return;
    }
}

bool NamedRows::find_header(char separator) {
    const std::string_view top = text_.substr(0, most_searched_bytes);
    for (CsvReader reader{top, separator}; reader.next();) {
        std::vector<std::string> keys;
        for (const std::string_view cell : reader.cells()) keys.push_back(lower_case(trim(cell)));
        const auto is_there = [&](const std::string& key) { return std::count(keys.begin(), keys.end(), key) > 0; };
        if (!std::all_of(required_.begin(), required_.end(), is_there)) continue;

        place_.line = reader.line();
        std::set<std::string_view> seen;
        for (std::size_t i = 0; i < filled_width(reader.cells()); ++i) {
            const std::string_view name = trim(reader.cells()[i]);
            const bool is_required = std::count(required_.begin(), required_.end(), keys[i]) > 0;
            if (!name.empty() && !seen.insert(is_required ? keys[i] : name).second) {
                fail(fmt::format("two columns are named {}; keep one", quote(name)));
            }
            names_.emplace_back(name);
        }
        for (const std::string& key : required_) {
            const auto found = std::find(keys.begin(), keys.end(), key);
            required_columns_.push_back(static_cast<std::size_t>(found - keys.begin()));
        }

        const std::string_view body = text_.substr(top.size() - reader.rest().size());
        CsvReader sample{body, separator};
        for (int row = 0; row < NumberCells::rows_observed && sample.next(); ++row) {
            for (const std::string_view cell : sample.cells()) numbers_.observe(trim(cell));
        }
        reader_ = CsvReader{body, separator, reader.next_line()};
        return true;
    }
    return false;
}

void NamedRows::require_header() const {
    if (has_header()) return;
    for (CsvReader reader{text_, ','}; reader.next();) {
        if (filled_width(reader.cells()) == 0 || is_comment(reader.cells())) continue;
        throw InputError{Place{place_.name, reader.line()},
                         fmt::format("the header must name the columns {}, between commas, but the file starts {}",
                                     join(required_), quote(reader.row()))};
    }
}

bool NamedRows::next() {
    while (reader_.next()) {
        place_.line = reader_.line();
        const Cells& cells = reader_.cells();
        const bool repeats_header =
            cells.size() >= names_.size() && std::equal(names_.begin(), names_.end(), cells.begin());
        if (filled_width(cells) == 0 || is_comment(cells) || repeats_header) continue;
        check_row();
        return true;
    }
    return false;
}

void NamedRows::check_row() const {
    const Cells& cells = reader_.cells();
    if (reader_.has_stray_quote()) fail("a quotation mark opens a cell and none closes it; repair or delete the row");
    if (filled_width(cells) > names_.size()) {
        fail(
            fmt::format("the row has {} cells for {} columns; a cell that holds the separator, as a number with a "
                        "comma may, needs quotation marks",
                        filled_width(cells), names_.size()));
    }
    // Spreadsheets leave out the empty cells that end a row, but a last line that does so may be cut short.
    const std::size_t needed = reader_.has_line_end()
                                   ? *std::max_element(required_columns_.begin(), required_columns_.end()) + 1
                                   : names_.size();
    if (cells.size() < needed) {
        fail(fmt::format("the row has only {} cells for {} columns{}; repair or delete it", cells.size(), names_.size(),
                         reader_.has_line_end() ? "" : ", so the file was cut short"));
    }
}

std::string_view NamedRows::cell(std::size_t column) const {
    return column < reader_.cells().size() ? reader_.cells()[column] : std::string_view{};
}

double NamedRows::number(std::size_t column) const {
    if (const auto value = find_number(column)) return *value;
    require_utf8(cell(column), place_);
    const bool has_mark = cell(column).find_first_of(".,") != std::string_view::npos;
    fail(fmt::format(
        "{} in column {} is not a number{}; repair or delete the row", quote(cell(column)), quote(names_[column]),
        has_mark ? fmt::format(" with '{}' as its decimal mark and no thousands separator", numbers_.decimal_mark())
                 : ""));
}

}  // namespace soctwin
