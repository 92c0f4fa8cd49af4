#pragma once

#include "common/yaml/node.hpp"
#include "sim/engine/result.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin {

/// One way in which a run leaves what was measured.
struct Excursion {
    /// The setting, or "peak" for the temperature that the run reached.
    std::string key;
    /// A sentence for the user.
    std::string text;
};

/// What a result rests on, besides measurements.
struct Trust {
    /// The keys of the numbers that are marked as assumed, in the parts that the run used.
    std::vector<std::string> assumed;
    std::vector<Excursion> outside;
    /// Every kernel was timed on every device that ran some of the work. If not, some times come from demand alone.
    bool is_measured = false;
    /// The typical relative error of the time on that basis, if the platform states it.
    std::optional<double> time_error;
};

/// `document` is the tree that `scenario` was read from. The calibrated range is the platform's
/// `calibration.range`; a number that replaces a calibrated file's, and has no such range, counts as outside it.
Trust assess_trust(const yaml::Node& document, const Scenario& scenario, const Result& result);

}  // namespace soctwin
