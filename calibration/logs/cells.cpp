#include "calibration/logs/cells.hpp"

#include <algorithm>

#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

constexpr std::size_t none = std::string_view::npos;
/// Past this a quote is taken to be stray, which also keeps reading linear.
constexpr std::size_t longest_quoted_cell = 1024;

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

bool borders_cell(char letter) { return std::string_view{",;|\t \n"}.find(letter) != none; }

std::string_view without_blanks(std::string_view cell) {
    while (!cell.empty() && is_blank(cell.front())) cell.remove_prefix(1);
    while (!cell.empty() && is_blank(cell.back())) cell.remove_suffix(1);
    return cell;
}

/// The quote that closes the one at `open`, if a cell ends there.
std::size_t closing_quote(std::string_view text, std::size_t open) {
    const std::string_view near = text.substr(0, open + longest_quoted_cell);
    std::size_t at = near.find('"', open + 1);
    while (at != none && at + 1 < near.size() && near[at + 1] == '"') at = near.find('"', at + 2);
    return at != none && (at + 1 == text.size() || borders_cell(text[at + 1])) ? at : none;
}

/// Whether a space lies inside a cell: before "(W)", or between a date and its time.
bool continues_cell(std::string_view cell, std::string_view rest) {
    if (rest.empty()) return false;
    if (rest.front() == '(' || rest.front() == '[') return true;
    const bool has_time = rest.size() > 3 && is_digit(rest[0]) && (rest[1] == ':' || rest[2] == ':');
    return has_time && cell.size() >= 8 && is_digit(cell.front()) && cell.find_first_of("-/") != none &&
           cell.find(':') == none;
}

std::size_t end_of_word(std::string_view row, std::size_t start) {
    std::size_t end = start;
    do {
        ++end;
        while (end < row.size() && !is_blank(row[end])) ++end;
    } while (end < row.size() && continues_cell(row.substr(start, end - start), row.substr(end + 1)));
    return end;
}

}  // namespace

std::string_view take_row(std::string_view& text) {
    std::size_t end = std::min(text.find('\n'), text.size());
    for (std::size_t at = 0; (at = text.substr(0, end).find('"', at)) != none; ++at) {
        const std::size_t close = at == 0 || borders_cell(text[at - 1]) ? closing_quote(text, at) : none;
        if (close == none || text.front() == '#') continue;
        if (close > end) end = std::min(text.find('\n', close), text.size());
        at = close;
    }
    const std::string_view row = text.substr(0, end);
    text.remove_prefix(std::min(end + 1, text.size()));
    return row;
}

void split_row(std::string_view row, char separator, Cells& cells) {
    cells.clear();
    const bool by_blanks = separator == ' ';
    for (std::size_t start = 0; start <= row.size();) {
        while (start < row.size() && is_blank(row[start]) && (by_blanks || row[start] != separator)) ++start;
        if (by_blanks && start == row.size()) return;
        const std::size_t close = start < row.size() && row[start] == '"' ? closing_quote(row, start) : none;
        std::size_t end = close != none ? close + 1 : start;
        if (!by_blanks) {
            while (end < row.size() && row[end] != separator) ++end;
        } else if (close == none) {
            end = end_of_word(row, start);
        }
        cells.push_back(
            without_blanks(close != none ? row.substr(start + 1, close - start - 1) : row.substr(start, end - start)));
        start = end + 1;
    }
}

std::size_t filled_width(const Cells& cells) {
    std::size_t width = cells.size();
    while (width > 0 && cells[width - 1].empty()) --width;
    return width;
}

bool is_comment(std::string_view row) {
    row = without_blanks(row);
    if (row.empty() || is_digit(row.front())) return false;
    for (const char* spreadsheet_error : {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}) {
        if (starts_with(row.substr(row.front() == '"' ? 1 : 0), spreadsheet_error)) return false;
    }
    return starts_with(row, "#") || starts_with(row, "//") || starts_with(row, "%") || starts_with(row, "\"#");
}

bool looks_numeric(std::string_view cell) {
    const std::size_t first = cell.substr(0, 3).find_first_not_of("+-.,");
    return first != none && is_digit(cell[first]);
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
