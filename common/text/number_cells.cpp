#include "common/text/number_cells.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "common/text/strings.hpp"

namespace soctwin {
namespace {

/// Whether `mark` can be a thousands separator here, as in "12,345,678".
bool is_grouped(std::string_view digits, char mark) {
    if (!digits.empty() && (digits.front() == '-' || digits.front() == '+')) digits.remove_prefix(1);
    const std::size_t first = digits.find(mark);
    if (first == 0 || first > 3 || digits.front() == '0' || (digits.size() - first) % 4 != 0) return false;
    for (std::size_t i = 0; i < digits.size(); ++i) {
        const bool is_mark_due = i >= first && (i - first) % 4 == 0;
        if (is_mark_due ? digits[i] != mark : digits[i] < '0' || digits[i] > '9') return false;
    }
    return true;
}

char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

std::optional<double> read_with(std::string_view cell, char decimal_mark, bool allows_groups) {
    if (cell.empty() || cell.find_first_not_of("0123456789.,+-eE") != std::string_view::npos) return std::nullopt;
    std::string text{cell};
    const char group_mark = other_mark(decimal_mark);
    if (const std::size_t last = cell.rfind(group_mark); last != std::string_view::npos) {
        const std::string_view whole_part = cell.substr(0, cell.find(decimal_mark));
        if (!allows_groups || last > whole_part.size() || !is_grouped(whole_part, group_mark)) return std::nullopt;
        text.erase(std::remove(text.begin(), text.end(), group_mark), text.end());
    }
    std::replace(text.begin(), text.end(), ',', '.');
    char* end = nullptr;
    const double value = c_strtod(text.c_str(), &end);
    return *end == '\0' && std::isfinite(value) ? std::optional{value} : std::nullopt;
}

}  // namespace

bool is_spreadsheet_error(std::string_view cell) {
    if (cell.empty() || cell.front() != '#') return false;
    // Excel's, with the German, French and Spanish names of the common ones.
    constexpr std::array<std::string_view, 17> errors{
        "#N/A", "#DIV/0!", "#VALUE!", "#REF!",  "#NUM!",    "#NAME?",   "#NULL!", "#SPILL!",      "#CALC!",
        "#NV",  "#WERT!",  "#BEZUG!", "#ZAHL!", "#VALEUR!", "#NOMBRE!", "#N/D",   "#\u00a1VALOR!"};
    return std::find(errors.begin(), errors.end(), cell) != errors.end();
}

MarkClue clue_in_digits(std::string_view digits, bool has_exponent) {
    const std::size_t first = digits.find_first_of(".,");
    if (first == std::string_view::npos) return MarkClue::none;
    const std::size_t last = digits.find_last_of(".,");
    const bool is_comma = digits[last] == ',';
    // A mark that comes twice separates thousands.
    if (first != last && digits[first] == digits[last]) return is_comma ? MarkClue::point : MarkClue::comma;
    const bool could_group = first == last && first >= 1 && first <= 3 && digits.size() == last + 4 &&
                             digits.front() != '0' && !has_exponent;
    if (could_group) return is_comma ? MarkClue::comma_or_thousands : MarkClue::point_or_thousands;
    return is_comma ? MarkClue::comma : MarkClue::point;
}

void NumberCells::observe(std::string_view cell) {
    const std::string_view number = cell.substr(std::min(cell.find_first_not_of("+-"), cell.size()));
    const std::string_view digits = number.substr(0, number.find_first_of("eE"));
    const MarkClue clue = clue_in_digits(digits, digits.size() < number.size());
    const bool suits_point = clue == MarkClue::point;
    if ((!suits_point && clue != MarkClue::comma) || !read_with(cell, suits_point ? '.' : ',', true)) return;
    ++(suits_point ? points_ : commas_);
    has_groups_ = has_groups_ || cell.find(suits_point ? ',' : '.') != std::string_view::npos;
}

std::optional<double> NumberCells::read(std::string_view cell) const {
    // One "1,250" among decimal points is as likely a slip of the hand as a thousands separator.
    const bool allows_groups = has_groups_ && (points_ == 0 || commas_ == 0);
    return read_with(cell, decimal_mark(), allows_groups);
}

}  // namespace soctwin
