#pragma once

#include <map>

#include "calibration/compare/score.hpp"
#include "common/yaml/node.hpp"
#include "platform-models/systemc/run_status.hpp"
#include "sim/scenario/idle_settings.hpp"

namespace soctwin {

/// Which part of a log is fed to the twin. The rest is predicted.
enum class Drive { power, load, scenario };

/// In the order of Drive.
std::vector<std::string> drive_names();
std::string name_of(Drive drive);

struct CompareOptions {
    /// By default the first that the log allows of scenario, power and load.
    std::optional<Drive> drive;
    /// By default the log's, or else the platform's.
    std::optional<Celsius> ambient;
    /// For a load: the clock that was asked for while a core was busy, by the clock's name.
    std::map<std::string, Hertz> requested_when_busy;
    /// For a load: a busy core's switching, relative to the platform's `capacitance`. By default what
    /// `calibrate board` found for its logs, or else 1.
    std::optional<double> activity;
    /// For a load: the clocks are as logged, and the twin does not throttle them. It shows the power model alone.
    bool keeps_logged_clocks = false;
    /// For a load: the clocks whose short dips are taken as throttling, beside those that the twin has a trip on.
    std::vector<std::string> throttled_clocks = {};
};

inline CompareOptions driven_by(Drive drive) {
    CompareOptions options;
    options.drive = drive;
    return options;
}

struct TimeScore {
    Seconds measured;
    Seconds simulated;

    /// Positive if the twin is slower.
    double error() const { return simulated / measured - 1; }
};

struct Comparison {
    Drive drive = Drive::power;
    /// The log, under the platform's names.
    Trace measured;
    /// What was predicted, on the log's clock.
    Trace simulated;
    RunStatus status;
    Celsius ambient;
    Scores scores;
    /// Only a scenario predicts time.
    std::optional<TimeScore> time;
    /// What was assumed or left out. The caller shows them.
    std::vector<std::string> warnings;
    /// What was typed and has no effect on this log under this drive. The caller refuses them.
    std::vector<IdleSetting> idle_settings;

    /// Frees the samples, and keeps the scores.
    void drop_traces() {
        measured = simulated = {};
        scores.residuals = {};
    }
};

/// How late `calibrate board` found the meter to be, if its logs had no load to show it; else 0.
Seconds fitted_power_delay(const yaml::Node& platform_document);

/// Replays a log on the platform that the document describes. Of the measured temperatures, only the first 2 s
/// bear on the prediction. Throws an InputError, which starts with `log_name`, if the log cannot drive it.
Comparison compare(const Trace& log, const std::string& log_name, const yaml::Node& platform_document,
                   const CompareOptions& options = {});

}  // namespace soctwin
