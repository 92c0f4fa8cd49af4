#include "calibration/logs/table_layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "calibration/logs/cell_number.hpp"
#include "calibration/logs/header_words.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace soctwin::logs {
namespace {

constexpr std::size_t rows_that_vote = 20;
constexpr std::size_t sample_rows = 200;
constexpr std::size_t longest_row_bytes = std::size_t{1} << 18U;
/// Keeps the search for the header quick in a file of very long lines.
constexpr std::size_t most_searched_bytes = std::size_t{1} << 22U;

/// What speaks for or against a row as the header.
namespace vote {
constexpr int fitting_row = 8;
constexpr int short_row = 2;
constexpr int misfit_row = -2;
/// The header, if there is one, comes later.
constexpr int text_before_data = -12;
constexpr int commented = -3;
constexpr int holds_number = -4;
/// Counted for two names at most. It tells a header from a title of the same width.
constexpr int known_word = 30;
constexpr int beyond_doubt = fitting_row * static_cast<int>(rows_that_vote) + 2 * known_word;
}  // namespace vote

struct Row {
    int line = 0;
    bool is_comment = false;
    std::string_view rest;
    int next_line = 0;
    /// The cells point into this.
    std::vector<char> text = {};
    Cells cells = {};
};

/// Blank rows, and rules drawn under a header.
bool is_empty_row(std::string_view row) { return row.find_first_not_of(" \t,;|\"-=+:") == std::string_view::npos; }

/// The part of the text in which the header and the sample lie.
std::string_view searched_part(std::string_view text, const Place& place) {
    LineReader lines{text};
    const auto searched = [&] { return text.size() - lines.rest().size(); };
    for (std::size_t rows = 0;
         rows < most_title_rows + sample_rows && searched() < most_searched_bytes && lines.next();) {
        if (lines.text().size() > longest_row_bytes) {
            throw InputError{Place{place.name, lines.line()},
                             "the line is longer than the limit of 256 KiB; give a text log with one row to a line"};
        }
        if (!is_empty_row(lines.text())) ++rows;
    }
    return text.substr(0, searched());
}

/// A comment's cells are those after its mark, since a header may be commented.
std::vector<Row> split_rows(std::string_view text, char separator) {
    std::vector<Row> rows;
    for (RowSplitter splitter{text, separator, 1, RowSplitter::Comments::kept}; splitter.next();) {
        if (is_empty_row(splitter.row())) continue;
        Row row{splitter.line(), is_comment(splitter.row()), splitter.rest(), splitter.next_line()};
        row.text.resize(splitter.row().size());
        row.cells.reserve(splitter.cells().size());
        char* stored = row.text.data();
        for (std::string_view cell : splitter.cells()) {
            if (row.is_comment && row.cells.empty()) {
                cell.remove_prefix(std::min(cell.find_first_not_of("#/% "), cell.size()));
                if (cell.empty() && (separator == ' ' || separator == '\t')) continue;
            }
            cell = trim(cell);
            row.cells.emplace_back(stored, cell.size());
            stored = std::copy(cell.begin(), cell.end(), stored);
        }
        rows.push_back(std::move(row));
    }
    return rows;
}

std::string_view without_brackets(std::string_view cell) {
    const bool has_them = cell.size() >= 2 && (cell.front() == '(' || cell.front() == '[');
    return has_them ? cell.substr(1, cell.size() - 2) : cell;
}

bool is_unit_row(const Cells& cells) {
    if (looks_like_data(cells) && std::count(cells.begin(), cells.end(), "1/s") == 0) return false;
    const auto is_unit = [](std::string_view cell) { return find_unit(without_brackets(cell)) != nullptr; };
    const auto units = std::count_if(cells.begin(), cells.end(), is_unit);
    // A dash stands under a column that has no unit, or whose header gives it.
    const auto is_filled = [](std::string_view cell) { return !is_missing(without_brackets(cell)); };
    const auto filled = std::count_if(cells.begin(), cells.end(), is_filled);
    return 2 * units > filled;
}

/// A row tried as the header.
struct Candidate {
    std::size_t row = 0;
    Cells names;
    Cells units = {};
    std::vector<const Row*> data = {};
    int score = 0;

    bool fits(const Cells& cells) const { return cells.size() >= names.size() && filled_width(cells) <= names.size(); }
};

/// A name that ends in the separator, as "freq_mem," does, leaves an empty name that has no column.
void drop_stray_names(Candidate& candidate) {
    if (std::count(candidate.names.begin() + 1, candidate.names.end(), "") == 0) return;
    Cells named = candidate.names;
    named.erase(std::remove(named.begin() + 1, named.end(), std::string_view{}), named.end());
    const auto fills_named = [&](const Row* row) {
        const auto end = row->cells.begin() + static_cast<std::ptrdiff_t>(filled_width(row->cells));
        return filled_width(row->cells) == named.size() && std::count(row->cells.begin(), end, "") == 0;
    };
    const auto agreeing = std::count_if(candidate.data.begin(), candidate.data.end(), fills_named);
    if (2 * static_cast<std::size_t>(agreeing) > candidate.data.size()) candidate.names = named;
}

int count_known_words(const Candidate& candidate) {
    constexpr std::size_t most_tried = 32;
    int known = 0;
    for (std::size_t i = 0; i < std::min(candidate.names.size(), most_tried) && known < 2; ++i) {
        if (read_header_words(candidate.names[i], "").role != HeaderMeaning::Role::unknown) ++known;
    }
    return known;
}

/// Whether a cell holds two numbers, as "0 1.5" does and "1 500" may not.
bool has_joined_numbers(const Cells& cells) {
    return std::any_of(cells.begin(), cells.end(), [](std::string_view cell) {
        const std::size_t space = cell.find(' ');
        if (space == std::string_view::npos || std::isnan(read_short_number(cell.substr(0, space), '.'))) return false;
        const std::string_view rest = trim(cell.substr(space));
        return !std::isnan(read_short_number(rest.substr(0, rest.find(' ')), '.')) &&
               !read_number(cell, '.').value_or(CellNumber{0, "?"}).suffix.empty();
    });
}

int vote_of(const Cells& cells, const Candidate& candidate, char separator) {
    if (candidate.fits(cells))
        return separator == '\t' && has_joined_numbers(cells) ? vote::short_row : vote::fitting_row;
    if (Cells split = separator == '\t' ? cells : Cells{}; split_to_width(split, candidate.names.size()))
        return vote::fitting_row;
    const bool is_short = separator != ' ' && cells.size() > 1 && cells.size() < candidate.names.size();
    return is_short ? vote::short_row : vote::misfit_row;
}

std::optional<Candidate> try_header(const std::vector<Row>& rows, std::size_t index, char separator) {
    const Row& row = rows[index];
    if (row.cells.size() < 2 || looks_numeric(row.cells.front())) return std::nullopt;
    const auto is_name = [](std::string_view cell) { return !cell.empty() && !looks_numeric(cell); };
    const auto names = static_cast<std::size_t>(std::count_if(row.cells.begin(), row.cells.end(), is_name));
    const auto numbers = static_cast<std::size_t>(std::count_if(row.cells.begin(), row.cells.end(), looks_numeric));
    if (names < 2 || numbers >= names) return std::nullopt;
    const Row& above = rows[index > 0 ? index - 1 : 0];
    const bool follows_comment =
        index > 0 && row.is_comment && above.is_comment && above.cells.size() == row.cells.size();
    if (follows_comment && is_unit_row(row.cells)) return std::nullopt;
    Candidate candidate{index, row.cells};
    candidate.names.resize(filled_width(row.cells));

    std::size_t voted = 0;
    for (std::size_t i = index + 1; i < rows.size() && voted < rows_that_vote; ++i) {
        const Row& below = rows[i];
        if (below.is_comment || below.cells == row.cells || below.cells == candidate.units) continue;
        if (i == index + 1 && is_unit_row(below.cells)) {
            candidate.units = below.cells;
            continue;
        }
        ++voted;
        if (looks_like_data(below.cells)) {
            candidate.data.push_back(&below);
        } else if (candidate.data.empty()) {
            candidate.score += vote::text_before_data;
        }
    }
    drop_stray_names(candidate);
    for (const Row* below : candidate.data) candidate.score += vote_of(below->cells, candidate, separator);
    if (row.is_comment) candidate.score += vote::commented;
    if (numbers > 0) candidate.score += vote::holds_number;
    if (candidate.score > 0) candidate.score += vote::known_word * count_known_words(candidate);
    return candidate;
}

bool may_separate(char separator, std::string_view text) {
    return text.find(separator) != std::string_view::npos ||
           (separator == ' ' && text.find('\t') != std::string_view::npos);
}

[[noreturn]] void explain_no_table(std::string_view text, const Place& place) {
    if (without_byte_order_marks(text).find_first_not_of(" \t\r\n,;|\"-=+:") == std::string_view::npos) {
        throw InputError{place, "the file is empty or holds no table; give a log with a header and rows"};
    }
    for (const char separator : {'\t', ';', ',', ' '}) {
        if (!may_separate(separator, text)) continue;
        const std::vector<Row> rows = split_rows(text, separator);
        for (std::size_t i = 0; i < std::min(rows.size(), most_title_rows); ++i) {
            const auto header = try_header(rows, i, separator);
            if (!header || header->data.empty() || header->data.front() != &rows[i + 1]) continue;
            throw InputError{Place{place.name, rows[i + 1].line},
                             fmt::format("this row has {} cells but the header on line {} names {} columns; separate "
                                         "cells by tabs or semicolons where names or numbers hold the separator",
                                         filled_width(rows[i + 1].cells), rows[i].line, header->names.size())};
        }
    }
    throw InputError{place,
                     fmt::format("the first {} rows hold no header with rows of numbers under it; a log needs "
                                 "both, with a header such as 'time_s,power_w,temp_c', or a --format that needs none",
                                 most_title_rows)};
}

}  // namespace

TableLayout find_table(std::string_view text, const Place& place) {
    const std::string_view searched = searched_part(text, place);
    std::vector<Row> rows;
    std::optional<Candidate> best;
    TableLayout layout;
    for (const char separator : {'\t', ';', '|', ',', ' '}) {
        if (!may_separate(separator, searched)) continue;
        std::vector<Row> tried = split_rows(searched, separator);
        for (std::size_t i = 0; i < std::min(tried.size(), most_title_rows); ++i) {
            auto candidate = try_header(tried, i, separator);
            if (!candidate || candidate->score <= (best ? best->score : 0)) continue;
            best = std::move(candidate);
            layout.separator = separator;
        }
        if (best && layout.separator == separator) rows = std::move(tried);
        if (best && best->score == vote::beyond_doubt) break;
    }
    if (!best) explain_no_table(searched, place);

    // Faulty rows near the top can make a repeat of the header fit better than the header.
    const auto header =
        std::find_if(rows.begin(), rows.end(), [&](const Row& row) { return row.cells == rows[best->row].cells; });
    layout.header_line = header->next_line - 1;
    layout.body_line = header->next_line;
    if (best->names.size() > most_columns) {
        throw InputError{Place{place.name, header->line},
                         fmt::format("the header names {} columns and the limit is {}; keep the ones that you need",
                                     best->names.size(), most_columns)};
    }
    layout.header.assign(best->names.begin(), best->names.end());
    for (const std::string_view unit : best->units) layout.units.emplace_back(without_brackets(unit));
    layout.units.resize(layout.header.size());
    layout.body = text.substr(searched.size() - header->rest.size());
    const auto repeat =
        std::find_if(header + 1, rows.end(), [&](const Row& row) { return row.cells == header->cells; });
    if (repeat != rows.end()) layout.rows_to_repeat = static_cast<std::size_t>(repeat - header - 1);
    for (auto row = header + 1; row != rows.end() && layout.sample.size() < sample_rows; ++row) {
        if (row->is_comment || !looks_like_data(row->cells) || filled_width(row->cells) > layout.header.size())
            continue;
        if (layout.separator == '\t') split_to_width(row->cells, layout.header.size());
        layout.sample.push_back(std::move(row->cells));
        layout.sample.back().resize(layout.header.size());
        layout.sample_text.push_back(std::move(row->text));
    }
    return layout;
}

}  // namespace soctwin::logs
