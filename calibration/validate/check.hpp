#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "calibration/compare/compare.hpp"
#include "common/trace/capture_quality.hpp"

namespace soctwin {

struct Prediction {
    std::string label;
    double measured = 0;
    double predicted = 0;
};

/// The points behind a figure, where they are few enough to plot.
struct Predictions {
    std::string unit;
    std::vector<Prediction> points;
};

/// Mean errors with their sign (simulated minus measured) in a check's unit, by sensor, rail or other quantity.
using SignedErrors = std::map<std::string, double>;

/// The error of one of the runs that a check sums up.
struct RunFigure {
    std::string log;
    double error = 0;
    std::optional<TimeScore> time;
};

/// One figure of accuracy. Smaller is better.
struct Check {
    /// The last two are no failures, but a figure that is worse than its baseline's or its target is never a pass.
    enum class Status { pass, fail, skipped, info, loses, misses };
    enum class Unit { fraction, kelvin, seconds, megahertz };

    std::string name;
    /// What was fitted on what, and what was then predicted.
    std::string protocol;
    Unit unit = Unit::fraction;
    /// Absent for a figure that is only reported.
    std::optional<double> limit = {};
    /// Describes the simple model that the twin is compared with.
    std::string baseline_protocol = {};
    /// The twin is known to miss the limit. That is shown, and the recorded figure guards it.
    bool is_limit_a_target = false;

    /// Absent if the check was skipped or could not be computed.
    std::optional<double> error = {};
    /// The error of that simple model.
    std::optional<double> baseline = {};
    /// The error that the baseline file holds.
    std::optional<double> recorded = {};
    Status status = Status::skipped;
    /// Why it was skipped or failed, or the values behind the figure.
    std::string note = {};
    Predictions predictions = {};
    SignedErrors signed_errors = {};
    SignedErrors recorded_signed_errors = {};
    std::vector<RunFigure> runs = {};
    /// The caveats of the logs behind it.
    Quality quality = {};
};

inline Check with_missed_target(Check check) {
    check.is_limit_a_target = true;
    return check;
}

std::string_view name_of(Check::Status status);
/// In the order of `Check::Unit`.
const std::vector<std::string>& check_unit_names();
std::string_view name_of(Check::Unit unit);
/// "5.2 %", "0.61 K" or "1.2 s".
std::string figure_text(std::optional<double> value, Check::Unit unit);

std::size_t count_of(const std::vector<Check>& checks, Check::Status status);

/// What a group computes for one of its checks. The fields are those of `Check`.
struct Figure {
    double error = 0;
    std::optional<double> baseline = {};
    std::string note = {};
    Predictions predictions = {};
    SignedErrors signed_errors = {};
    std::vector<RunFigure> runs = {};
    Quality quality = {};
};

}  // namespace soctwin
