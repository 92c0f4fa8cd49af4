#include "calibration/logs/cell_number.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <string>

#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

constexpr std::size_t longest_number = 64;

/// A cell taken apart.
struct Spelling {
    bool is_negative = false;
    /// Digits, points and commas. Spaces and apostrophes between thousands are gone.
    std::string digits;
    std::string_view exponent;
    std::string_view suffix;
};

bool take(std::string_view& text, std::string_view prefix) {
    if (!starts_with(text, prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

std::size_t count_digits(std::string_view text) {
    return static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), is_digit) - text.begin());
}

bool take_thousands_gap(std::string_view& text) {
    for (const std::string_view gap : {" ", "'", "\u00A0", "\u202F", "\u2009", "’"}) {
        if (starts_with(text, gap) && count_digits(text.substr(gap.size())) == 3) return take(text, gap);
    }
    return false;
}

std::string_view without_wide_spaces(std::string_view text) {
    while (take(text, " ") || take(text, "\u00A0") || take(text, "\u202F")) continue;
    while (ends_with(text, "\u00A0")) text.remove_suffix(2);
    return text;
}

Spelling take_apart(std::string_view cell) {
    if (!cell.empty() && std::isalpha(static_cast<unsigned char>(cell.front())) != 0) {
        if (const std::size_t label = cell.find_first_of(":="); label != std::string_view::npos)
            cell.remove_prefix(label + 1);
    }
    cell = without_wide_spaces(cell);
    Spelling spelling;
    spelling.is_negative = take(cell, "-") || take(cell, "−");
    if (!spelling.is_negative) take(cell, "+");
    while (!cell.empty() && spelling.digits.size() < longest_number) {
        if (is_digit(cell.front()) || cell.front() == '.' || cell.front() == ',') {
            spelling.digits += cell.front();
            cell.remove_prefix(1);
        } else if (spelling.digits.empty() || !take_thousands_gap(cell)) {
            break;
        }
    }
    if (cell.size() > 1 && (cell.front() == 'e' || cell.front() == 'E')) {
        const std::size_t start = cell[1] == '+' || cell[1] == '-' ? 2 : 1;
        if (const std::size_t digits = count_digits(cell.substr(start)); digits > 0) {
            spelling.exponent = cell.substr(0, start + digits);
        }
    }
    spelling.suffix = without_wide_spaces(cell.substr(spelling.exponent.size()));
    return spelling;
}

MarkClue clue_of(const Spelling& spelling) { return clue_in_digits(spelling.digits, !spelling.exponent.empty()); }

std::optional<double> read_plain(std::string_view text) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

}  // namespace

bool is_missing(std::string_view cell) {
    static constexpr std::array<std::string_view, 20> marks{"",
                                                            "-",
                                                            "na",
                                                            "n/a",
                                                            "#n/a",
                                                            "nan",
                                                            "-nan",
                                                            "null",
                                                            "none",
                                                            "--",
                                                            "---",
                                                            "?",
                                                            "–",
                                                            "—",
                                                            "nil",
                                                            "off",
                                                            "[n/a]",
                                                            "[not supported]",
                                                            "<not supported>",
                                                            "<not counted>"};
    cell = trim(cell);
    const auto is_alike = [](char written, char small) {
        return written == small || (is_letter(written) && written - 'A' + 'a' == small);
    };
    return std::any_of(marks.begin(), marks.end(), [&](std::string_view mark) {
        return std::equal(cell.begin(), cell.end(), mark.begin(), mark.end(), is_alike);
    });
}

MarkClue mark_clue(std::string_view cell) { return clue_of(take_apart(cell)); }

std::optional<CellNumber> read_number(std::string_view cell, std::optional<char> decimal_mark) {
    if (decimal_mark != ',' || cell.find('.') == std::string_view::npos) {
        if (const auto value = read_plain(cell)) return CellNumber{*value, {}};
    }
    const Spelling spelling = take_apart(cell);
    const MarkClue clue = clue_of(spelling);
    if (clue == MarkClue::comma_or_thousands && !decimal_mark) return std::nullopt;
    const char mark = clue == MarkClue::comma ? ',' : (clue == MarkClue::point ? '.' : decimal_mark.value_or('.'));
    std::string plain = spelling.is_negative ? "-" : "";
    for (std::size_t i = 0; i < spelling.digits.size(); ++i) {
        const char letter = spelling.digits[i];
        if (is_digit(letter) || letter == mark) {
            plain += letter == mark ? '.' : letter;
        } else if (i == 0 || count_digits(std::string_view{spelling.digits}.substr(i + 1)) != 3) {
            return std::nullopt;
        }
    }
    const auto value = read_plain(plain.append(spelling.exponent));
    return value ? std::optional{CellNumber{*value, spelling.suffix}} : std::nullopt;
}

}  // namespace soctwin::logs
