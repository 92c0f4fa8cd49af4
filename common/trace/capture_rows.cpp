#include "common/trace/capture_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "common/files/text_file.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

constexpr std::uint64_t largest_file_bytes = std::uint64_t{2} << 30U;

bool needs_guard(std::string_view text) {
    return !text.empty() && std::string_view{"=+-@'"}.find(text[0]) != std::string_view::npos;
}

}  // namespace

std::string capture_cell(std::string_view text) {
    const std::string cell = (needs_guard(text) ? "'" : "") + printable(text);
    if (cell.find_first_of(",;\"") == std::string::npos && trim(cell).size() == cell.size()) return cell;
    return '"' + replace_all(cell, "\"", "\"\"") + '"';
}

std::string whole_lines(std::string text) {
    // After a power cut a file system may leave zeros where the last rows were.
    text.resize(std::min(text.find('\0'), text.size()));
    text.resize(text.rfind('\n') + 1);
    return text;
}

CaptureRows::CaptureRows(const std::filesystem::path& path, std::vector<std::string> columns)
    : place_{printable(path.string())}, columns_{std::move(columns)} {
    std::error_code absent;
    if (!std::filesystem::exists(path, absent)) return;
    content_ = whole_lines(read_text_file(path, largest_file_bytes));
    if (read_line()) read_heading();
}

void CaptureRows::read_heading() {
    for (const std::string& column : columns_) {
        const auto found = std::find_if(cells_.begin(), cells_.end(),
                                        [&](const std::string& cell) { return lower_case(cell) == column; });
        if (found == cells_.end()) {
            fail(fmt::format("there is no column '{}'; the first row must name {}", column, join(columns_)));
        }
        positions_.push_back(static_cast<std::size_t>(found - cells_.begin()));
    }
}

bool CaptureRows::read_line() {
    while (offset_ < content_.size()) {
        const std::size_t end = content_.find('\n', offset_);
        const std::string_view line = std::string_view{content_}.substr(offset_, end - offset_);
        offset_ = end + 1;
        ++place_.line;
        if (line.find_first_not_of(",; \t\"") == std::string_view::npos || line[0] == '#') continue;
        if (separator_ == '\0') {
            const std::size_t first = line.find_first_of(",;\t");
            separator_ = first == std::string_view::npos ? ',' : line[first];
        }
        split_cells(line);
        return true;
    }
    return false;
}

void CaptureRows::split_cells(std::string_view line) {
    cells_.clear();
    for (std::size_t at = 0; at <= line.size();) {
        while (at < line.size() && line[at] == ' ') ++at;
        std::string& cell = cells_.emplace_back();
        const bool is_quoted = at < line.size() && line[at] == '"';
        if (is_quoted) {
            // A quotation mark ends the cell unless it is doubled.
            for (++at; at < line.size() && (line[at] != '"' || line.substr(++at, 1) == "\""); ++at) cell += line[at];
        }
        const std::size_t end = std::min(line.find(separator_, at), line.size());
        if (!is_quoted) cell = trim(line.substr(at, end - at));
        at = end + 1;
    }
}

bool CaptureRows::next() {
    if (!read_line()) return false;
    if (cells_.size() <= *std::max_element(positions_.begin(), positions_.end())) {
        fail(fmt::format("the row has only {} cells; it needs {}, so repair or delete it", cells_.size(),
                         join(columns_)));
    }
    return true;
}

std::string CaptureRows::text(std::size_t column) const {
    const std::string& cell = cells_[positions_[column]];
    return starts_with(cell, "'") && needs_guard(cell.substr(1)) ? cell.substr(1) : cell;
}

double CaptureRows::number(std::size_t column) const {
    std::string cell = cells_[positions_[column]];
    if (separator_ != ',') std::replace(cell.begin(), cell.end(), ',', '.');
    char* end = nullptr;
    const double value = std::strtod(cell.c_str(), &end);
    if (cell.empty() || *end != '\0' || !std::isfinite(value)) {
        fail(fmt::format("{} in column '{}' is not a number; repair or delete the row",
                         quote(cells_[positions_[column]]), columns_[column]));
    }
    return value;
}

void CaptureRows::fail(const std::string& problem) const { throw InputError{place_, problem}; }

}  // namespace soctwin
