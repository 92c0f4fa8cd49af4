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

/// The twin less the board, on average and in a check's unit, by what it is the error of.
using SignedErrors = std::map<std::string, double>;

/// One run's own figure, of those behind a check.
struct RunFigure {
    std::string log;
    double error = 0;
    std::optional<TimeScore> time;
};

/// One figure of accuracy. Smaller is better.
struct Check {
    enum class Status { pass, fail, skipped, info };
    enum class Unit { fraction, kelvin, seconds, megahertz };

    std::string name;
    /// What was fitted on what, and what was then predicted.
    std::string protocol;
    Unit unit = Unit::fraction;
    /// Absent for a figure that is only reported.
    std::optional<double> limit = {};
    /// What the baseline is.
    std::string baseline_protocol = {};

    /// Absent if the check was skipped or could not be computed.
    std::optional<double> error = {};
    std::optional<double> baseline = {};
    /// The figure that was last accepted.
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

std::string_view name_of(Check::Status status);
std::string_view name_of(Check::Unit unit);
/// "5.2 %", "0.61 K" or "1.2 s".
std::string figure_text(std::optional<double> value, Check::Unit unit);

/// What a group of checks computed for one of them.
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
