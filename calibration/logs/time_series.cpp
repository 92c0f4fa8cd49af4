#include "calibration/logs/time_series.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "calibration/logs/statistics.hpp"
#include "common/text/quantity_text.hpp"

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
    if (!rule.period) return;
    for (std::size_t i = 0; i < table.lines.size(); ++i) {
        table.time_s.push_back(rule.period->value() * static_cast<double>(i));
    }
}

Rows oldest_first(const std::vector<double>& time_s) {
    Rows rows(time_s.size());
    std::iota(rows.begin(), rows.end(), std::size_t{0});
    std::size_t falls = 0;
    for (std::size_t i = 1; i < time_s.size(); ++i) falls += time_s[i] < time_s[i - 1] ? 1U : 0U;
    if (falls > 1 && 10 * falls >= 9 * (time_s.size() - 1)) std::reverse(rows.begin(), rows.end());
    return rows;
}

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
            if (time_s[all[j]] > last_s && time_s[all[j]] < now_s) ++overtaken;
        }
        if (now_s > last_s && overtaken < (kept.empty() ? longest_glitch : 2)) {
            kept.push_back(all[i]);
        } else if (!first_line) {
            first_line = table.lines[all[i]];
        }
    }
    // At either end no neighbour shows a wild time, but its distance does.
    const auto span_s = [&](std::size_t from, std::size_t to) { return time_s[kept[to]] - time_s[kept[from]]; };
    if (kept.size() > 10 && span_s(0, 1) > long_gap * span_s(1, kept.size() - 1)) {
        first_line = table.lines[kept.front()];
        kept.erase(kept.begin());
    }
    if (kept.size() > 10 && span_s(kept.size() - 2, kept.size() - 1) > long_gap * span_s(0, kept.size() - 2)) {
        first_line = first_line.value_or(table.lines[kept.back()]);
        kept.pop_back();
    }
    table.notes.rejected.time_steps = all.size() - kept.size();
    if (first_line) {
        table.notes.warnings.push_back(
            fmt::format("{}:{}: time steps back, stands still or leaps; rows left out: {}{}", table.place.name,
                        *first_line, all.size() - kept.size(),
                        10 * kept.size() < 9 * all.size() ? ". If the file holds two runs, split it" : ""));
    }
    return kept;
}

void report_gap(LogTable& table, const Rows& rows, const std::vector<double>& time_s) {
    if (time_s.size() < 3) return;
    std::vector<double> steps_s(time_s.size());
    std::adjacent_difference(time_s.begin(), time_s.end(), steps_s.begin());
    const auto longest = std::max_element(steps_s.begin(), steps_s.end());
    if (*longest <= long_gap * median_step(time_s).value()) return;
    table.notes.warnings.push_back(fmt::format("{}:{}: nothing was logged for {} before this row", table.place.name,
                                               table.lines[rows[static_cast<std::size_t>(longest - steps_s.begin())]],
                                               to_text(Seconds{*longest}, 3)));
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

Channel to_channel(const TableColumn& column, const Rows& rows, const std::vector<double>& time_s, Rejected& rejected) {
    Channel channel{*column.rule.unit->kind, column.rule.name, {}, {}};
    channel.time_s.reserve(rows.size());
    channel.value.reserve(rows.size());
    const Reading reading = column.rule.unit->reading;
    for (std::size_t i = reading == Reading::per_row ? 1 : 0; i < rows.size(); ++i) {
        const double value = column.values[rows[i]];
        if (std::isnan(value)) continue;
        channel.time_s.push_back(time_s[i]);
        channel.value.push_back(reading == Reading::per_row ? value / (time_s[i] - time_s[i - 1]) : value);
    }
    if (reading == Reading::running_total) return rates_of_total(channel, column.rule, rejected);
    return channel;
}

}  // namespace

Log to_time_series(LogTable table) {
    fill_in_time(table);
    const Rows rows = rising_rows(table);
    const double start_s = table.time_s[rows.front()];
    std::vector<double> time_s;
    time_s.reserve(rows.size());
    // A double holds Unix time to a quarter of a microsecond; finer digits are noise.
    const double ticks_per_s = std::abs(start_s) > 1e6 ? 1e6 : 1e9;
    for (const std::size_t row : rows) {
        time_s.push_back(std::round((table.time_s[row] - start_s) * ticks_per_s) / ticks_per_s);
    }
    report_gap(table, rows, time_s);

    Log log{{}, rows.size(), std::move(table.notes)};
    for (TableColumn& column : table.columns) {
        log.trace.channels.push_back(to_channel(column, rows, time_s, log.notes.rejected));
        column.values = std::vector<double>{};
    }
    return log;
}

}  // namespace soctwin::logs
