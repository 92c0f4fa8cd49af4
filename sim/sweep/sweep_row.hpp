#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "sim/uncertainty/score.hpp"

namespace soctwin {

/// What one point gave. A figure that it lacks is NaN: a run that stopped early has no time or energy.
struct SweepRow {
    enum Figure : std::size_t {
        time_s,
        energy_j,
        peak_c,
        throttle_count,
        /// The ends of the intervals that draws of the fitted numbers add.
        time_low_s,
        time_high_s,
        energy_low_j,
        energy_high_j,
        /// These four describe a task graph's frames.
        latency_p50_s,
        latency_p99_s,
        latency_max_s,
        missed_deadlines,
        /// These three describe a run with a duration. They are 0 if no iteration ended.
        sustained_first_hz,
        sustained_last_hz,
        sustained_mean_hz,
        figure_count
    };
    enum Text : std::size_t { status, limit, shares, outside_calibration, cause, text_count };

    static constexpr std::array<std::string_view, figure_count> figure_names{"time_s",
                                                                             "energy_j",
                                                                             "peak_c",
                                                                             "throttle_count",
                                                                             "time_low_s",
                                                                             "time_high_s",
                                                                             "energy_low_j",
                                                                             "energy_high_j",
                                                                             "latency_p50_s",
                                                                             "latency_p99_s",
                                                                             "latency_max_s",
                                                                             "missed_deadlines",
                                                                             "sustained_first_hz",
                                                                             "sustained_last_hz",
                                                                             "sustained_mean_hz"};
    static constexpr std::array<std::string_view, text_count> text_names{"status", "limit", "shares",
                                                                         "outside_calibration", "cause"};

    SweepRow() { figures.fill(NAN); }
    bool is_ok() const { return texts[status] == "ok"; }
    Score score() const {
        if (!is_ok()) return {};
        Score found{figures[time_s], figures[energy_j], figures[peak_c], figures[latency_p99_s],
                    figures[missed_deadlines]};
        if (!std::isnan(figures[sustained_last_hz]))
            found.set_rates(figures[sustained_last_hz], figures[sustained_mean_hz]);
        return found;
    }

    std::size_t point = 0;
    std::array<double, figure_count> figures{};
    std::array<std::string, text_count> texts;
};

SweepRow failed_row(std::size_t point, std::string status, std::string cause);

/// Whether a sweep's table has a column of that name whatever its axes.
bool is_result_column(std::string_view name);

/// One line, without its end, that carries a checksum and loses no digit.
std::string encode(const SweepRow& row);
/// Absent if the line is damaged.
std::optional<SweepRow> decode_row(std::string_view line);

}  // namespace soctwin
