#include "calibration/logs/pattern_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "calibration/logs/column_meanings.hpp"
#include "calibration/logs/inference.hpp"
#include "calibration/logs/line_matcher.hpp"
#include "calibration/logs/row_faults.hpp"
#include "calibration/logs/sparse_columns.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

constexpr std::string_view separators = ",;\t|";
constexpr std::size_t searched_bytes = std::size_t{1} << 17U;
constexpr std::size_t lines_that_show = 50;
/// A stamp may be followed by this many words that no pattern knows.
constexpr int most_words_after_stamp = 3;
/// More values of one channel in a row mean that the rows' stamps are missing.
constexpr int most_repeats = 16;

/// Quotes carry no meaning beside patterns, and a no-break space is a space unless it separates thousands.
std::string plain_text(std::string text) {
    text = replace_all(std::move(text), "\"", "");
    for (std::size_t at = 0; (at = text.find("\u00A0", at)) != std::string::npos; at += 2) {
        const std::string_view next = std::string_view{text}.substr(at + 2, 4);
        const auto digits = std::find_if_not(next.begin(), next.end(), is_digit) - next.begin();
        if (at == 0 || !is_digit(text[at - 1]) || digits != 3) text[at] = text[at + 1] = ' ';
    }
    return text;
}

std::vector<std::string_view> first_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    for (LineReader reader{text.substr(0, searched_bytes)}; lines.size() <= most_title_rows && reader.next();) {
        lines.push_back(reader.text());
    }
    return lines;
}

/// The separator with which the pattern matches the line.
std::optional<char> separator_in(std::string_view line, const TextPattern& pattern, TextPattern::Captures& captures) {
    for (const char separator : separators.substr(0, pattern.has_separator() ? separators.size() : 1)) {
        if (pattern.has_separator() && line.find(separator) == std::string_view::npos) continue;
        if (pattern.match_line(line, separator, captures) != TextPattern::no_match) return separator;
    }
    return std::nullopt;
}

char find_separator(const std::vector<std::string_view>& lines, const LogFormat& format) {
    TextPattern::Captures captures;
    for (const std::string_view line : lines) {
        for (const TextPattern& pattern : format.patterns) {
            if (!pattern.has_separator() || is_comment(line)) continue;
            if (const auto separator = separator_in(line, pattern, captures)) return *separator;
        }
    }
    return ',';
}

std::optional<char> find_decimal_mark(const std::vector<std::string_view>& lines, const LogFormat& format,
                                      LineMatcher& matcher) {
    if (format.decimal_mark) return format.decimal_mark;
    MarksSeen marks;
    std::size_t shown = 0;
    for (auto line = lines.begin(); line != lines.end() && shown < lines_that_show; ++line) {
        if (is_comment(*line)) continue;
        const FoundLine& found = matcher.match(*line);
        if (found.matches) ++shown;
        for (const FoundValue& value : found.values) {
            const LogUnit& unit = *format.columns[matcher.channels()[value.channel].rule].unit;
            const MarkClue clue = mark_clue(value.cell);
            // A count is whole, so its mark separates thousands.
            const bool is_count = unit.kind == ChannelKind::counter && unit.reading != Reading::direct;
            marks.add(value.cell, unit);
            marks.point = marks.point || (is_count && clue == MarkClue::comma_or_thousands);
            marks.comma = marks.comma || (is_count && clue == MarkClue::point_or_thousands);
        }
    }
    return marks.only_one();
}

std::string_view without_frame(std::string_view stamp) {
    const auto is_frame = [](char letter) {
        return is_blank(letter) || letter == ',' || letter == ';' || letter == '|' || letter == ':' || letter == '[' ||
               letter == ']' || letter == '-';
    };
    while (!stamp.empty() && is_frame(stamp.front())) stamp.remove_prefix(1);
    while (!stamp.empty() && is_frame(stamp.back())) stamp.remove_suffix(1);
    return stamp;
}

bool has_digit(std::string_view text) { return std::any_of(text.begin(), text.end(), is_digit); }

class PatternReader {
public:
    PatternReader(std::string_view text, const std::vector<std::string_view>& first, LogTable& table)
        : lines_{text},
          table_{table},
          format_{table.format},
          matcher_{format_, find_separator(first, format_)},
          decimal_mark_{find_decimal_mark(first, format_, matcher_)},
          faults_{table},
          columns_{table},
          clock_{*find_unit(clock_text_unit), {}, format_.time.formats},
          has_other_lines_{format_.picks_events()} {}

    void read_all() {
        while (lines_.next()) {
            if (!is_comment(lines_.text())) read_line(lines_.text());
        }
        faults_.report(good_lines_);
        if (good_lines_ == 0) {
            throw InputError{table_.place, fmt::format("no line holds a value that the format {} reads; check that the "
                                                       "log has measurements, or give another --format",
                                                       quote(format_.name))};
        }
        warn_of_unused(matcher_.unknown_names(), table_.place, table_.notes.warnings);
        if (stamps_ == Stamps::none) table_.time_s.clear();
    }

private:
    enum class Stamps { none, in_line, on_own_line };

    void reject(const std::string& fault) {
        faults_.reject_row(lines_.line(), fault);
        is_row_open_ = false;
    }

    std::optional<double> read_clock(std::string_view stamp) {
        if (stamp.find(':') == std::string_view::npos && format_.time.formats.empty()) return std::nullopt;
        const auto time_s = faults_.read(clock_, stamp, "time", lines_.line());
        has_clock_ = has_clock_ || (time_s && !std::isnan(*time_s));
        return time_s && !std::isnan(*time_s) ? time_s : std::nullopt;
    }

    /// A number that stands alone could be anything, unless it is Unix time.
    std::optional<double> read_count(std::string_view stamp, bool must_be_unix) const {
        if (has_clock_ || !looks_numeric(stamp)) return std::nullopt;
        double count = read_short_number(stamp, '.');
        if (std::isnan(count)) {
            const auto number = read_number(stamp, ',');
            if (!number || !number->suffix.empty()) return std::nullopt;
            count = number->value;
        }
        const LogUnit* unit = format_.time.unit;
        const LogUnit* shown = count >= 1e9 && format_.layout == Layout::cells ? unix_time_unit(count) : nullptr;
        if (shown != nullptr || must_be_unix) unit = shown;
        if (unit == nullptr || !(std::abs(unit->apply(count)) < 1e15)) return std::nullopt;
        return unit->apply(count);
    }

    std::optional<double> read_stamp(std::string_view stamp, bool stands_alone) {
        stamp = without_frame(stamp);
        if (const auto time_s = read_count(stamp, stands_alone)) return time_s;
        for (int dropped = 0; dropped <= (stands_alone ? 0 : most_words_after_stamp); ++dropped) {
            if (const auto time_s = read_clock(stamp)) return time_s;
            const std::size_t blank = stamp.find_last_of(" \t");
            if (blank == std::string_view::npos) break;
            stamp = without_frame(stamp.substr(0, blank));
        }
        return std::nullopt;
    }

    std::string describe_bad_stamp(std::string_view stamp) const {
        const std::string fault = fmt::format("has {} for its time", quote(trim(stamp)));
        if (format_.time.unit != nullptr || std::isnan(read_short_number(without_frame(stamp), '.'))) return fault;
        return fmt::format("{}, which needs a unit: give a format file with 'extends: {}' and 'time: {{unit: s}}'",
                           fault, printable(format_.name));
    }

    void read_other_line(std::string_view line) {
        if (has_other_lines_) return;
        if (const auto time_s = format_.layout == Layout::cells ? read_stamp(line, true) : std::nullopt) {
            next_time_s_ = time_s;
        } else if (const std::string_view text = trim(line); !text.empty() && is_digit(text.front())) {
            reject(fmt::format("does not fit the format {}", quote(format_.name)));
        }
    }

    /// Looks up the values' columns. False if the line, being the last, was cut inside its last value.
    bool find_columns(const FoundLine& found, std::string_view line) {
        const auto& channels = matcher_.channels();
        while (column_of_.size() < channels.size()) {
            const LineMatcher::NamedChannel& channel = channels[column_of_.size()];
            const ColumnRule& rule = format_.columns[channel.rule];
            column_of_.push_back(columns_.column_for(rule, {*rule.unit, decimal_mark_}, channel.name, channel.id));
        }
        shortest_cell_.resize(channels.size());
        const auto& [last_channel, last] = found.values.back();
        const bool ends_text = !lines_.has_line_end() && last.data() + last.size() == line.data() + line.size();
        if (ends_text && last.size() < shortest_cell_[last_channel]) return false;
        for (const auto& [channel, cell] : found.values) {
            std::size_t& shortest = shortest_cell_[channel];
            if (shortest == 0 || cell.size() < shortest) shortest = cell.size();
        }
        return true;
    }

    void start_row(double time_s) {
        table_.lines.push_back(lines_.line());
        table_.time_s.push_back(time_s);
        is_row_open_ = true;
    }

    /// Starts a row for the line, or lets it add to the last. False if it belongs to none.
    bool place_line(const FoundLine& found) {
        const auto is_filled = [&](const FoundValue& value) { return columns_.is_filled(column_of_[value.channel]); };
        const bool recurs = std::any_of(found.values.begin(), found.values.end(), is_filled);
        std::string_view stamp = found.time.empty() ? found.before : found.time;
        if (!has_digit(stamp) && found.after.find(':') != std::string_view::npos && read_stamp(found.after, true)) {
            stamp = found.after;
        }
        if (has_digit(stamp)) {
            const auto time_s = read_stamp(stamp, false);
            if (!time_s) {
                reject(describe_bad_stamp(stamp));
                return false;
            }
            stamps_ = Stamps::in_line;
            // Counts since the stamp before cannot come twice under one stamp: they are of two counters.
            const bool shares_stamp = !table_.time_s.empty() && *time_s == table_.time_s.back();
            const bool joins = shares_stamp && (format_.time.counts_from_zero || (is_row_open_ && !recurs));
            if (!joins) start_row(*time_s);
        } else if (next_time_s_) {
            stamps_ = Stamps::on_own_line;
            start_row(*next_time_s_);
        } else if (stamps_ == Stamps::none) {
            if (recurs || !is_row_open_) start_row(std::nan(""));
        } else if (!is_row_open_ || (recurs && stamps_ == Stamps::in_line)) {
            reject("has no time");
            return false;
        }
        next_time_s_.reset();
        return true;
    }

    void read_line(std::string_view line) {
        // Zeros at a line's end are padding. Inside it they stand for text that a power cut lost.
        line = line.substr(0, line.find_last_not_of('\0') + 1);
        if (line.find('\0') != std::string_view::npos) return reject("has zero bytes in place of some text");
        const FoundLine& found = matcher_.match(line);
        if (!found.matches) return read_other_line(line);
        if (!found.status.empty()) {
            table_.has_battery_status = true;
            is_on_charger_ = is_on_charger(found.status);
            is_status_unknown_ = is_unknown_status(found.status);
        }
        if (found.values.empty()) {
            // An interval in which nothing was counted still ends the one before.
            if (!found.time.empty() && format_.time.counts_from_zero) place_line(found);
            if (has_digit(found.before)) next_time_s_ = read_stamp(found.before, false);
            return;
        }
        if (!find_columns(found, line)) return reject("is cut short");
        if (!place_line(found)) return;
        ++good_lines_;
        if (is_on_charger_) table_.charger_rows.push_back(table_.lines.size() - 1);
        if (is_status_unknown_) table_.unknown_status_rows.push_back(table_.lines.size() - 1);
        for (const auto& [channel, cell] : found.values) {
            std::size_t column = column_of_[channel];
            for (int repeats = 0; columns_.is_filled(column); ++repeats) {
                if (repeats == most_repeats) return reject("repeats a value too often for one time stamp");
                column = columns_.repeat_of(column);
            }
            const std::string& name = table_.columns[column].rule.name;
            const double value = faults_.read_value(columns_.reader(column), cell, name, lines_.line());
            if (!std::isnan(value)) columns_.add(column, value);
        }
    }

    LineReader lines_;
    LogTable& table_;
    const LogFormat& format_;
    LineMatcher matcher_;
    std::optional<char> decimal_mark_;
    RowFaults faults_;
    SparseColumns columns_;
    ColumnReader clock_;
    bool has_other_lines_;
    bool has_clock_ = false;
    /// For each of the matcher's channels.
    std::vector<std::size_t> column_of_;
    std::vector<std::size_t> shortest_cell_;
    Stamps stamps_ = Stamps::none;
    /// From a line that holds only a stamp.
    std::optional<double> next_time_s_;
    bool is_row_open_ = false;
    bool is_on_charger_ = false;
    bool is_status_unknown_ = false;
    std::size_t good_lines_ = 0;
};

}  // namespace

PatternMatch recognise_patterns(std::string_view text) {
    const std::string head = plain_text(std::string{text.substr(0, searched_bytes)});
    const std::vector<std::string_view> lines = first_lines(head);
    TextPattern::Captures captures;
    const auto first_match = [&](const std::vector<TextPattern>& choices) {
        std::size_t first = lines.size();
        for (const TextPattern& pattern : choices) {
            if (!pattern.may_occur_in(head)) continue;
            for (std::size_t i = 0; i < first; ++i) {
                if (separator_in(lines[i], pattern, captures)) first = i;
            }
        }
        return first;
    };
    PatternMatch best;
    std::size_t best_index = 0;
    for (const LogFormat& format : bundled_formats()) {
        const auto& items = format.recognised_lines;
        if (items.size() <= (best.format != nullptr ? best.format->recognised_lines.size() : 0)) continue;
        std::size_t earliest = lines.size();
        std::size_t latest = 0;
        for (auto item = items.begin(); item != items.end() && latest < lines.size(); ++item) {
            const std::size_t first = first_match(*item);
            earliest = std::min(earliest, first);
            latest = std::max(latest, first);
        }
        if (latest == lines.size()) continue;
        best = {&format, earliest == 0};
        best_index = earliest;
    }
    LineReader reader{head};
    for (std::size_t i = 0; i <= best_index && reader.next(); ++i) best.line = reader.line();
    return best;
}

void read_by_patterns(std::string text, LogTable& table) {
    text = plain_text(std::move(text));
    PatternReader{text, first_lines(text), table}.read_all();
}

}  // namespace soctwin::logs
