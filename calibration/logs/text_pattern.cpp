#include "calibration/logs/text_pattern.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "calibration/logs/cell_number.hpp"
#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

/// Bounds the search for a closing bracket, which keeps a line of opening ones linear.
constexpr std::size_t longest_bracketed_field = 2048;

constexpr std::array<bool, 256> gap_table = [] {
    std::array<bool, 256> table{};
    for (const char letter : {' ', '\t', ',', ';', '|'}) table[static_cast<unsigned char>(letter)] = true;
    return table;
}();

bool is_gap(char letter) { return gap_table[static_cast<unsigned char>(letter)]; }

std::size_t skip_blanks(std::string_view text, std::size_t at) {
    while (at < text.size() && is_blank(text[at])) ++at;
    return at;
}

/// A comma between digits belongs to a number, unless the pattern looks for it.
std::size_t end_of_field(std::string_view text, std::size_t at, char stop) {
    for (const std::size_t start = at;; ++at) {
        while (at < text.size() && text[at] != stop && !is_gap(text[at])) ++at;
        const bool is_in_number = at > start && at + 1 < text.size() && text[at] == ',' && stop != ',' &&
                                  is_digit(text[at - 1]) && is_digit(text[at + 1]);
        if (!is_in_number) return at;
    }
}

/// Some locales write 1,90 for 1.90 even in CSV, and 405 409 for 405409. `gap` is the mark that the field ended at.
std::size_t end_of_number(std::string_view text, std::size_t end, char gap) {
    while (end + 1 < text.size() && text[end] == gap && is_digit(text[end - 1]) && is_digit(text[end + 1])) {
        const std::size_t next = end_of_field(text, end + 1, gap);
        if (gap == ' ' && std::min(text.find_first_not_of("0123456789", end + 1), text.size()) != end + 4) break;
        // In "16,5.00" the point is the decimal mark, so the comma parts two cells.
        if (gap == ',' && text.substr(end, next - end).find('.') != std::string_view::npos) break;
        end = next;
        if (gap == ',') break;
    }
    return end;
}

}  // namespace

std::size_t skip_gap(std::string_view line, std::size_t at) {
    while (at < line.size() && is_gap(line[at])) ++at;
    return at;
}

std::size_t next_cell(std::string_view line, std::size_t at) { return skip_gap(line, end_of_field(line, at, ' ')); }

TextPattern::TextPattern(std::string_view pattern) {
    pattern = trim(pattern);
    floats_ = starts_with(pattern, "...");
    if (floats_) pattern = trim(pattern.substr(3));
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const char letter = pattern[at];
        const bool follows = !steps_.empty();
        if (letter == '{') {
            const std::size_t close = pattern.find('}', at);
            if (close == std::string_view::npos) throw InputError{"a '{' is not closed; write a field as {name}"};
            add_field(pattern.substr(at + 1, close - at - 1));
            at = close;
        } else if (letter == ',') {
            steps_.push_back({Step::Kind::separator});
            has_separator_ = true;
        } else if (is_blank(letter)) {
            if (!follows || steps_.back().kind != Step::Kind::blanks) steps_.push_back({Step::Kind::blanks});
        } else {
            if (!follows || steps_.back().kind != Step::Kind::text) steps_.emplace_back();
            steps_.back().text += letter;
        }
    }
    if (steps_.empty()) throw InputError{"the pattern is empty; write the text to look for, with fields as {name}"};
    find_stops();
}

void TextPattern::add_field(std::string_view name) {
    if (!steps_.empty() && steps_.back().kind == Step::Kind::field) {
        throw InputError{"two fields touch; write the text that lies between them"};
    }
    Step step{Step::Kind::field};
    if (starts_with(name, "@")) {
        step.holds = Step::Holds::word;
        name.remove_prefix(1);
    }
    if (starts_with(name, "#")) {
        step.holds = Step::Holds::digits;
        step.index = name.size();
    } else if (!name.empty()) {
        if (find_field(name)) throw InputError{fmt::format("the field {} comes twice; rename one", quote(name))};
        if (fields_.size() == most_fields) {
            throw InputError{fmt::format("it names more than {} fields; write the others as {{}}", most_fields)};
        }
        step.index = fields_.size();
        fields_.emplace_back(name);
    }
    steps_.push_back(step);
}

void TextPattern::find_stops() {
    for (std::size_t i = 0; i < steps_.size(); ++i) {
        Step& step = steps_[i];
        if (step.text.size() > longest_text_.size()) longest_text_ = step.text;
        if (step.kind != Step::Kind::field || i + 1 == steps_.size()) continue;
        const Step& next = steps_[i + 1];
        if (next.kind == Step::Kind::separator) step.stop = ',';
        if (next.kind == Step::Kind::text) step.stop = next.text.front();
        if (step.holds == Step::Holds::anything && next.kind != Step::Kind::text && i + 2 < steps_.size()) {
            const Step& after = steps_[i + 2];
            step.precedes_word =
                after.holds == Step::Holds::word || (!after.text.empty() && is_letter(after.text.front()));
        }
        step.is_bracketed = step.stop == ']' && i > 0 && ends_with(steps_[i - 1].text, "[");
    }
    if (steps_.front().kind == Step::Kind::text) first_letter_ = steps_.front().text.front();
    const Step& last = steps_.back();
    ends_in_mark_ = last.kind == Step::Kind::separator ||
                    (last.kind == Step::Kind::text && !is_letter(last.text.back()) && !is_digit(last.text.back()));
}

std::optional<std::size_t> TextPattern::find_field(std::string_view name) const {
    const auto found = std::find(fields_.begin(), fields_.end(), name);
    return found != fields_.end() ? std::optional{static_cast<std::size_t>(found - fields_.begin())} : std::nullopt;
}

void TextPattern::require_number(std::size_t field) {
    for (Step& step : steps_) {
        if (step.index == field && step.holds == Step::Holds::anything) step.holds = Step::Holds::number;
    }
}

std::size_t TextPattern::match_field(const Step& step, std::string_view text, std::size_t at, char separator,
                                     Captures& captures) {
    while (at < text.size() && is_blank(text[at]) && (step.stop != ',' || text[at] != separator)) ++at;
    if (step.holds == Step::Holds::word && (at == text.size() || !is_letter(text[at]))) return no_match;
    std::size_t end = 0;
    if (step.is_bracketed || (at + 1 < text.size() && text[at] == '<' && text[at + 1] == 'n')) {
        // A list in brackets, or perf's "<not counted>".
        end = text.substr(0, at + longest_bracketed_field).find(step.is_bracketed ? ']' : '>', at);
        if (end == no_match) return no_match;
        if (!step.is_bracketed) ++end;
    } else {
        end = end_of_field(text, at, step.stop == ',' || (step.stop == 0 && separator == ',') ? separator : step.stop);
        if (step.precedes_word && step.holds == Step::Holds::number && end > at &&
            text.substr(at, end - at).find('.') == std::string_view::npos) {
            end = end_of_number(text, end, step.stop == ',' ? ',' : ' ');
        }
    }
    const std::string_view field{text.data() + at, end - at};
    if (field.empty() && step.stop != ',') return no_match;
    switch (step.holds) {
        case Step::Holds::digits:
            return field.size() == step.index && std::all_of(field.begin(), field.end(), is_digit) ? end : no_match;
        case Step::Holds::number:
            if (!looks_numeric(field) && !is_missing(field)) return no_match;
            break;
        case Step::Holds::word:
        case Step::Holds::anything: break;
    }
    if (step.index != no_match) captures[step.index] = field;
    return end;
}

std::size_t TextPattern::match_at(std::string_view text, std::size_t at, char separator, Captures& captures) const {
    if (!has_separator_) separator = 0;
    for (const Step& step : steps_) {
        switch (step.kind) {
            case Step::Kind::text:
                at = skip_blanks(text, at);
                if (text.size() - at < step.text.size() || text[at] != step.text.front() ||
                    !std::equal(step.text.begin() + 1, step.text.end(), text.begin() + at + 1, std::equal_to<>{})) {
                    return no_match;
                }
                at += step.text.size();
                break;
            case Step::Kind::blanks:
                if (at == text.size() || !is_blank(text[at])) return no_match;
                ++at;
                break;
            case Step::Kind::separator:
                while (at < text.size() && text[at] == ' ') ++at;
                if (at == text.size() || text[at] != separator) return no_match;
                ++at;
                break;
            case Step::Kind::field:
                at = match_field(step, text, at, separator, captures);
                if (at == no_match) return no_match;
                break;
        }
    }
    return ends_in_mark_ || at == text.size() || is_gap(text[at]) ? at : no_match;
}

std::size_t TextPattern::match_line(std::string_view line, char separator, Captures& captures) const {
    if (!may_occur_in(line)) return no_match;
    if (!floats_) return match_at(line, 0, separator, captures);
    for (std::size_t at = skip_gap(line, 0); at < line.size(); at = next_cell(line, at)) {
        const std::size_t end = may_start_with(line[at]) ? match_at(line, at, separator, captures) : no_match;
        if (end != no_match) return end;
    }
    return no_match;
}

}  // namespace soctwin::logs
