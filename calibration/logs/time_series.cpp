#include "calibration/logs/time_series.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "calibration/logs/statistics.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

using Rows = std::vector<std::size_t>;

/// A step this many times the usual one is reported.
constexpr double long_gap = 50;
/// How many rows with a wild time can follow each other and still be told from a clock that was set.
constexpr std::size_t longest_glitch = 3;

void fill_in_time(LogTable& table) {
    const TimeRule& rule = table.format.time;
    if (rule.is_duration) std::partial_sum(table.time_s.begin(), table.time_s.end(), table.time_s.begin());
    if (!table.time_s.empty()) return;
    const std::string remedy =
        fmt::format("a format file with 'extends: {}' and 'time: {{period: 100 ms}}'", printable(table.format.name));
    if (!rule.period) {
        throw InputError{
            table.place,
            "the log has no time stamps; start each row with one, or state the rows' distance in " + remedy};
    }
    if (rule.is_period_assumed) {
        table.notes.warnings.push_back(
            fmt::format("{}: the log has no time stamps, so rows are assumed to be {} apart; {} gives another distance",
                        table.place.name, to_text(*rule.period), remedy));
    }
    for (std::size_t i = 0; i < table.lines.size(); ++i) {
        table.time_s.push_back(rule.period->value() * static_cast<double>(i));
    }
}

Rows oldest_first(const std::vector<double>& time_s) {
    Rows rows(time_s.size());
    std::iota(rows.begin(), rows.end(), std::size_t{0});
    std::size_t falls = 0;
    std::size_t rises = 0;
    for (std::size_t i = 1; i < time_s.size(); ++i) {
        falls += time_s[i] < time_s[i - 1] ? 1U : 0U;
        rises += time_s[i] > time_s[i - 1] ? 1U : 0U;
    }
    if (falls > 1 && falls >= 9 * rises) std::reverse(rows.begin(), rows.end());
    return rows;
}

/// Rows may share a time.
Rows rising_rows(LogTable& table) {
    const std::vector<double>& time_s = table.time_s;
    const Rows all = oldest_first(time_s);
    Rows kept;
    std::optional<int> first_line;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const double now_s = time_s[all[i]];
        const double last_s = kept.empty() ? -HUGE_VAL : time_s[kept.back()];
        // Kept, one time far ahead would make every later row look like a step back.
        std::size_t overtaken = 0;
        for (std::size_t j = i + 1; j < std::min(all.size(), i + 2 * longest_glitch + 1); ++j) {
            if (time_s[all[j]] >= last_s && time_s[all[j]] < now_s) ++overtaken;
        }
        // A clock that was set back and reaches the last time again does not share it.
        const bool shares = !kept.empty() && now_s == last_s && !(time_s[all[i - 1]] < now_s);
        if ((now_s > last_s || shares) && overtaken < (kept.empty() ? longest_glitch : 2)) {
            kept.push_back(all[i]);
        } else if (!first_line) {
            first_line = table.lines[all[i]];
        }
    }
    // At either end no neighbour shows a wild time, but its distance does. Events come at any distance.
    const auto span_s = [&](std::size_t from, std::size_t to) { return time_s[kept[to]] - time_s[kept[from]]; };
    const auto is_wild = [&](double step_s, double rest_s) {
        return !table.format.picks_events() && rest_s > 0 && step_s > long_gap * rest_s;
    };
    if (kept.size() > 10 && is_wild(span_s(0, 1), span_s(1, kept.size() - 1))) {
        first_line = table.lines[kept.front()];
        kept.erase(kept.begin());
    }
    if (kept.size() > 10 && is_wild(span_s(kept.size() - 2, kept.size() - 1), span_s(0, kept.size() - 2))) {
        first_line = first_line.value_or(table.lines[kept.back()]);
        kept.pop_back();
    }
    table.notes.rejected.time_steps = all.size() - kept.size();
    if (first_line) {
        table.notes.warnings.push_back(
            fmt::format("{}:{}: time steps back or leaps; rows left out: {}{}", table.place.name, *first_line,
                        all.size() - kept.size(),
                        10 * kept.size() < 9 * all.size() ? ". If the file holds two runs, split it" : ""));
    }
    return kept;
}

/// Rows that share a stamp come from a coarse clock or from a meter's batch, so they are spread over its step.
void spread_shared_times(std::vector<double>& time_s, const Place& place) {
    if (std::adjacent_find(time_s.begin(), time_s.end()) == time_s.end()) return;
    std::vector<double> stamps_s;
    std::vector<double> counts;
    for (const double stamp_s : time_s) {
        if (stamps_s.empty() || stamp_s != stamps_s.back()) {
            stamps_s.push_back(stamp_s);
            counts.push_back(0);
        }
        ++counts.back();
    }
    if (stamps_s.size() < 2) {
        throw InputError{place, fmt::format("all {} rows have the same time; log for longer, or write time more finely",
                                            time_s.size())};
    }
    const double usual_step_s = median_step(stamps_s).value();
    const double usual_count = quantile(counts, 0.5);
    auto row = time_s.begin();
    for (std::size_t i = 0; i < stamps_s.size(); ++i) {
        const bool is_last = i + 1 == stamps_s.size();
        const double step_s = is_last ? usual_step_s : std::min(stamps_s[i + 1] - stamps_s[i], usual_step_s);
        // A log starts and ends inside a step.
        const double places = i == 0 || is_last ? std::max(counts[i], usual_count) : counts[i];
        const double first = i == 0 ? places - counts[i] : 0;
        for (int j = 0; j < counts[i]; ++j) *row++ = stamps_s[i] + step_s * (first + j) / places;
    }
    const double start_s = time_s.front();
    for (double& stamp_s : time_s) stamp_s -= start_s;
    // Far from 0, a double may be too coarse for the spread.
    for (std::size_t i = 1; i < time_s.size(); ++i)
        time_s[i] = std::max(time_s[i], std::nextafter(time_s[i - 1], HUGE_VAL));
}

void report_gap(LogTable& table, const Rows& rows, const std::vector<double>& time_s) {
    if (time_s.size() < 3 || table.format.picks_events()) return;
    std::vector<double> steps_s(time_s.size());
    std::adjacent_difference(time_s.begin(), time_s.end(), steps_s.begin());
    const auto longest = std::max_element(steps_s.begin(), steps_s.end());
    if (*longest <= long_gap * *std::min_element(steps_s.begin() + 1, steps_s.end())) return;
    // The rows of several devices or events come in bursts, which makes most steps tiny.
    const double usual_s = table.is_sparse ? time_s.back() / static_cast<double>(time_s.size()) : 0;
    if (*longest <= long_gap * std::max(usual_s, median_step(time_s).value())) return;
    table.notes.warnings.push_back(fmt::format("{}:{}: nothing was logged for {} before this row", table.place.name,
                                               table.lines[rows[static_cast<std::size_t>(longest - steps_s.begin())]],
                                               to_text(Seconds{*longest}, 3)));
}

/// Some meters head their time "ms" and write seconds.
void report_haste(LogTable& table, const std::vector<double>& time_s) {
    constexpr double fastest_meter_s = 1e-6;
    const LogUnit* unit = table.format.time.unit;
    if (unit == nullptr || unit->scale >= 1 || time_s.size() < 2) return;
    const double step_s = time_s.back() / static_cast<double>(time_s.size() - 1);
    if (step_s >= fastest_meter_s) return;
    table.notes.warnings.push_back(
        fmt::format("{}: rows are {} apart, which only an oscilloscope can log; check that the unit of {} is {}",
                    table.place.name, to_text(Seconds{step_s}, 3), quote(table.format.time.column), unit->name));
}

/// Without a stated limit, a total that falls from near 2^32 has wrapped there.
double wrap_limit(const ColumnRule& rule, const Channel& totals) {
    if (rule.wraps_at) return rule.unit->apply(*rule.wraps_at);
    const double limit = rule.unit->apply(0x1p32);
    return *std::max_element(totals.value.begin(), totals.value.end()) < limit ? limit : HUGE_VAL;
}

Channel rates_of_total(const Channel& totals, const ColumnRule& rule, Rejected& rejected) {
    Channel rates{totals.kind, totals.name, {}, {}};
    if (totals.value.empty()) return rates;
    const auto rate = [&](std::size_t i, double wrap) {
        return (totals.value[i] - totals.value[i - 1] + wrap) / (totals.time_s[i] - totals.time_s[i - 1]);
    };
    double fastest = 0;
    for (std::size_t i = 1; i < totals.value.size(); ++i) fastest = std::max(fastest, rate(i, 0));
    const double limit = wrap_limit(rule, totals);
    for (std::size_t i = 1; i < totals.value.size(); ++i) {
        const bool falls = totals.value[i] < totals.value[i - 1];
        const double value = rate(i, falls ? limit : 0);
        if (falls) ++rejected.counter_wraps;
        // Read as a wrap, a restart from 0 gives a rate far above any other.
        if (falls && (value < 0 || value > 2 * fastest)) continue;
        rates.time_s.push_back(totals.time_s[i]);
        rates.value.push_back(value);
    }
    return rates;
}

/// The rows that are kept, oldest first, with their times.
struct Timeline {
    std::vector<double> time_s;
    /// For each of the table's rows, its place in `time_s`, or `left_out`.
    std::vector<std::uint32_t> place_of;
    bool is_reversed = false;
    /// How long the first row's counts were counted; 0 if that is unknown.
    double first_step_s = 0;
    /// Whether each row ends every column's interval, even where the column has no value.
    bool shares_intervals = true;
};

constexpr std::uint32_t left_out = UINT32_MAX;

Channel to_channel(const TableColumn& column, const Timeline& line, Rejected& rejected) {
    Channel channel{column.kind(), column.rule.name, {}, {}};
    const std::size_t count = column.values.size();
    channel.time_s.reserve(count);
    channel.value.reserve(count);
    const Reading reading = column.rule.unit->reading;
    std::uint32_t last = left_out;
    for (std::size_t step = 0; step < count; ++step) {
        const std::size_t i = line.is_reversed ? count - 1 - step : step;
        const std::uint32_t place = line.place_of[column.row_of(i)];
        double value = column.values[i];
        if (place == left_out || std::isnan(value)) continue;
        if (reading == Reading::per_row) {
            const std::uint32_t before = !line.shares_intervals ? last : (place > 0 ? place - 1 : left_out);
            const double step_s = before == left_out ? line.first_step_s : line.time_s[place] - line.time_s[before];
            last = place;
            if (step_s == 0) continue;
            value /= step_s;
        }
        channel.time_s.push_back(line.time_s[place]);
        channel.value.push_back(value);
    }
    if (reading == Reading::running_total) return rates_of_total(channel, column.rule, rejected);
    return channel;
}

Timeline make_timeline(LogTable& table) {
    fill_in_time(table);
    const Rows rows = rising_rows(table);
    if (rows.empty())
        throw InputError{table.place, "no row has a time that follows from the others; check the time stamps"};
    const double start_s = table.time_s[rows.front()];
    Timeline line{{}, std::vector<std::uint32_t>(table.lines.size(), left_out), rows.front() > rows.back()};
    line.time_s.reserve(rows.size());
    // A double holds Unix time to a quarter of a microsecond; finer digits are noise.
    const double ticks_per_s = std::abs(start_s) > 1e6 ? 1e6 : 1e9;
    for (const std::size_t row : rows) {
        line.place_of[row] = static_cast<std::uint32_t>(line.time_s.size());
        line.time_s.push_back(std::round((table.time_s[row] - start_s) * ticks_per_s) / ticks_per_s);
    }
    spread_shared_times(line.time_s, table.place);
    report_gap(table, rows, line.time_s);
    report_haste(table, line.time_s);
    const bool counts_from_zero = table.format.time.counts_from_zero;
    line.shares_intervals = !table.is_sparse || counts_from_zero;
    // If the log's start was cut off, its first time spans several intervals. Its second interval may be a short last
    // one.
    if (counts_from_zero && (rows.size() < 3 || start_s < 1.5 * line.time_s[1]))
        line.first_step_s = std::max(start_s, 0.0);
    return line;
}

}  // namespace

Log to_time_series(LogTable table) {
    const Timeline line = make_timeline(table);
    Log log{{}, line.time_s.size(), std::move(table.notes)};
    for (TableColumn& column : table.columns) {
        log.trace.channels.push_back(to_channel(column, line, log.notes.rejected));
        column.values = std::vector<double>{};
        column.rows = std::vector<std::uint32_t>{};
    }
    return log;
}

}  // namespace soctwin::logs
