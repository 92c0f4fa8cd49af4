#include "calibration/logs/cells.hpp"

#include <algorithm>

#include "common/text/number_cells.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

/// Past this a quote is taken to be stray, which also keeps reading linear.
constexpr std::size_t longest_quoted_word = 1024;

/// Whether a space lies inside a cell: before "(W)", or between a date and its time, or between their names.
bool continues_cell(std::string_view cell, std::string_view rest) {
    if (rest.empty()) return false;
    if (rest.front() == '(' || rest.front() == '[') return true;
    if (!is_digit(rest.front())) {
        return cell.size() == 4 && lower_case(cell) == "date" && lower_case(trim(rest).substr(0, 4)) == "time";
    }
    const bool has_time = rest.size() > 3 && (rest[1] == ':' || rest[2] == ':');
    return has_time && cell.size() >= 8 && is_digit(cell.front()) && cell.find(':') == std::string_view::npos &&
           (cell.find_first_of("-/") != std::string_view::npos || cell.find('.') != cell.rfind('.'));
}

std::size_t end_of_word(std::string_view row, std::size_t start) {
    std::size_t end = start;
    do {
        ++end;
        while (end < row.size() && !is_blank(row[end])) ++end;
    } while (end < row.size() && continues_cell(row.substr(start, end - start), row.substr(end + 1)));
    return std::min(end, row.size());
}

void split_at_blanks(std::string_view row, Cells& cells) {
    cells.clear();
    for (std::size_t start = 0; start < row.size(); ++start) {
        if (is_blank(row[start])) continue;
        const std::size_t close = row[start] == '"' ? row.substr(0, start + longest_quoted_word).find('"', start + 1)
                                                    : std::string_view::npos;
        const bool is_quoted = close != std::string_view::npos && (close + 1 == row.size() || is_blank(row[close + 1]));
        const std::size_t end = is_quoted ? close + 1 : end_of_word(row, start);
        cells.push_back(is_quoted ? trim(row.substr(start + 1, close - start - 1)) : row.substr(start, end - start));
        start = end;
    }
}

}  // namespace

RowSplitter::RowSplitter(std::string_view text, char separator, int first_line, Comments comments)
    : lines_{text, first_line}, comments_{comments} {
    if (separator == ' ') return;
    csv_.emplace(text, separator, first_line);
    if (comments == Comments::skipped) csv_->skip_lines_if(is_comment);
}

bool RowSplitter::next() {
    if (csv_) return csv_->next();
    while (lines_.next()) {
        if (comments_ == Comments::skipped && is_comment(lines_.text())) continue;
        split_at_blanks(lines_.text(), words_);
        return true;
    }
    return false;
}

bool split_to_width(Cells& cells, std::size_t width) {
    const auto has_space = [](std::string_view cell) { return cell.find(' ') != std::string_view::npos; };
    if (cells.size() >= width || std::none_of(cells.begin(), cells.end(), has_space)) return false;
    Cells all;
    Cells words;
    for (const std::string_view cell : cells) {
        split_at_blanks(cell, words);
        all.insert(all.end(), words.begin(), words.end());
    }
    // "2.5 W" is one cell.
    if (all.size() != width || !std::all_of(all.begin(), all.end(), looks_numeric)) return false;
    cells = std::move(all);
    return true;
}

bool is_comment(std::string_view row) {
    while (!row.empty() && is_blank(row.front())) row.remove_prefix(1);
    if (row.empty() || std::string_view{"#/%\""}.find(row.front()) == std::string_view::npos) return false;
    const std::string_view cells = row.substr(row.front() == '"' ? 1 : 0);
    if (is_spreadsheet_error(cells.substr(0, cells.find_first_of(",;|\t \"")))) return false;
    return starts_with(row, "#") || starts_with(row, "//") || starts_with(row, "%") || starts_with(row, "\"#");
}

bool looks_like_data(const Cells& cells) {
    std::size_t filled = 0;
    std::size_t numeric = 0;
    for (const std::string_view cell : cells) {
        if (!cell.empty()) ++filled;
        if (looks_numeric(cell)) ++numeric;
    }
    return numeric > 0 && 4 * numeric >= filled;
}

}  // namespace soctwin::logs
