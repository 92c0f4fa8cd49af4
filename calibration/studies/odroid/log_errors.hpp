#pragma once

#include <fmt/core.h>

#include "calibration/validate/check_group.hpp"
#include "common/text/strings.hpp"

namespace soctwin::odroid {

/// Collects the twin's and the baseline's error on each held-out log.
class LogErrors {
public:
    explicit LogErrors(Check::Unit unit) : unit_{unit} {}

    void add(const std::string& log, double error, double baseline) {
        errors_.push_back(error);
        baselines_.push_back(baseline);
        notes_.push_back(
            fmt::format("{} {} (baseline {})", log, figure_text(error, unit_), figure_text(baseline, unit_)));
    }

    Figure mean() const { return {mean_size(errors_), mean_size(baselines_), join(notes_)}; }

private:
    Check::Unit unit_;
    std::vector<double> errors_;
    std::vector<double> baselines_;
    std::vector<std::string> notes_;
};

}  // namespace soctwin::odroid
