#include "calibration/logs/table_layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "calibration/logs/header_words.hpp"
#include "common/text/strings.hpp"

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
    std::string_view text;
    int line = 0;
    bool is_comment = false;
    Cells cells = {};
};

std::vector<Row> first_rows(std::string_view text, const Place& place) {
    std::vector<Row> rows;
    const std::size_t unsearched = text.size() - std::min(text.size(), most_searched_bytes);
    for (int line = 1; text.size() > unsearched && rows.size() < most_title_rows + sample_rows; ++line) {
        const std::string_view row = take_row(text);
        if (row.size() > longest_row_bytes) {
            throw InputError{Place{place.name, line},
                             "the line is longer than the limit of 256 KiB; give a text log "
                             "with one row to a line"};
        }
        // Blank rows, and rules drawn under a header.
        if (row.find_first_not_of(" \t,;|\"-=+:") != std::string_view::npos)
            rows.push_back({row, line, is_comment(row)});
        line += static_cast<int>(std::count(row.begin(), row.end(), '\n'));
    }
    return rows;
}

std::string_view without_brackets(std::string_view cell) {
    const bool has_them = cell.size() >= 2 && (cell.front() == '(' || cell.front() == '[');
    return has_them ? cell.substr(1, cell.size() - 2) : cell;
}

bool is_unit_row(const Cells& cells) {
    const auto is_unit = [](std::string_view cell) { return find_unit(without_brackets(cell)) != nullptr; };
    const auto units = std::count_if(cells.begin(), cells.end(), is_unit);
    const auto filled = std::count_if(cells.begin(), cells.end(), [](std::string_view cell) { return !cell.empty(); });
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

std::optional<Candidate> try_header(const std::vector<Row>& rows, std::size_t index, char separator) {
    const Row& row = rows[index];
    Candidate candidate{index, row.cells};
    candidate.names.resize(filled_width(row.cells));
    const auto is_name = [](std::string_view cell) { return !cell.empty() && !looks_numeric(cell); };
    const auto names = static_cast<std::size_t>(std::count_if(row.cells.begin(), row.cells.end(), is_name));
    const auto numbers = static_cast<std::size_t>(std::count_if(row.cells.begin(), row.cells.end(), looks_numeric));
    if (names < 2 || numbers >= names || (!row.cells.empty() && looks_numeric(row.cells.front()))) return std::nullopt;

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
    for (const Row* below : candidate.data) {
        const bool is_short =
            separator != ' ' && below->cells.size() > 1 && below->cells.size() < candidate.names.size();
        candidate.score +=
            candidate.fits(below->cells) ? vote::fitting_row : (is_short ? vote::short_row : vote::misfit_row);
    }
    if (row.is_comment) candidate.score += vote::commented;
    if (numbers > 0) candidate.score += vote::holds_number;
    if (candidate.score > 0) candidate.score += vote::known_word * count_known_words(candidate);
    return candidate;
}

void split_rows(std::vector<Row>& rows, char separator) {
    for (Row& row : rows) {
        const std::size_t start = row.is_comment ? row.text.find_first_not_of("#/% ") : 0;
        split_row(row.text.substr(std::min(start, row.text.size())), separator, row.cells);
    }
}

[[noreturn]] void explain_no_table(std::string_view text, std::vector<Row>& rows, const Place& place) {
    if (rows.empty()) throw InputError{place, "the file is empty or holds no table; give a log with a header and rows"};
    if (starts_with(text, "PK\x03\x04") || text.substr(0, 4096).find('\0') != std::string_view::npos) {
        throw InputError{place, "this is not a text log; unpack an archive first, and save a workbook as CSV"};
    }
    for (const char separator : {'\t', ';', ',', ' '}) {
        split_rows(rows, separator);
        for (std::size_t i = 0; i < std::min(rows.size(), most_title_rows); ++i) {
            const auto header = try_header(rows, i, separator);
            if (!header || header->data.empty() || header->data.front() != &rows[i + 1]) continue;
            throw InputError{Place{place.name, rows[i + 1].line},
                             fmt::format("this row has {} cells but the header on line {} names {} columns; separate "
                                         "cells by tabs or semicolons where names or numbers hold the separator",
                                         filled_width(rows[i + 1].cells), rows[i].line, header->names.size())};
        }
    }
    throw InputError{place, fmt::format("the first {} rows hold no header with rows of numbers under it; a log needs "
                                        "both, with a header such as 'time_s,power_w,temp_c'",
                                        most_title_rows)};
}

}  // namespace

TableLayout find_table(std::string_view text, const Place& place) {
    std::vector<Row> rows = first_rows(text, place);
    std::optional<Candidate> best;
    TableLayout layout;
    for (const char separator : {'\t', ';', '|', ',', ' '}) {
        split_rows(rows, separator);
        for (std::size_t i = 0; i < std::min(rows.size(), most_title_rows); ++i) {
            auto candidate = try_header(rows, i, separator);
            if (!candidate || candidate->score <= (best ? best->score : 0)) continue;
            best = std::move(candidate);
            layout.separator = separator;
        }
        if (best && best->score == vote::beyond_doubt) break;
    }
    if (!best) explain_no_table(text, rows, place);

    split_rows(rows, layout.separator);
    // Faulty rows near the top can make a repeat of the header fit better than the header.
    const auto header =
        std::find_if(rows.begin(), rows.end(), [&](const Row& row) { return row.cells == rows[best->row].cells; });
    layout.header_line = header->line + static_cast<int>(std::count(header->text.begin(), header->text.end(), '\n'));
    if (best->names.size() > most_columns) {
        throw InputError{Place{place.name, header->line},
                         fmt::format("the header names {} columns and the limit is {}; keep the ones that you need",
                                     best->names.size(), most_columns)};
    }
    layout.header.assign(best->names.begin(), best->names.end());
    for (const std::string_view unit : best->units) layout.units.emplace_back(without_brackets(unit));
    layout.units.resize(layout.header.size());
    const auto header_end = static_cast<std::size_t>(header->text.data() - text.data()) + header->text.size();
    layout.body = text.substr(std::min(header_end + 1, text.size()));
    for (auto row = header + 1; row != rows.end() && layout.sample.size() < sample_rows; ++row) {
        if (row->is_comment || !looks_like_data(row->cells) || filled_width(row->cells) > layout.header.size())
            continue;
        layout.sample.push_back(row->cells);
        layout.sample.back().resize(layout.header.size());
    }
    return layout;
}

}  // namespace soctwin::logs
