#pragma once

#include <array>

#include "common/yaml/node.hpp"
#include "include/soctwin/result.hpp"
#include "sim/scenario/scenario.hpp"
#include "sim/uncertainty/fit_coverage.hpp"
#include "sim/uncertainty/parameters.hpp"

namespace soctwin {

/// One way in which a run lies outside what was measured.
struct Extrapolation {
    /// The setting, or "peak" for the temperature that the run reached.
    std::string key;
    /// A sentence for the user.
    std::string text;
    /// Absent if a whole part was not measured.
    std::optional<Amount> value = {};
    /// In the value's unit; absent if the platform states none for this key.
    std::optional<CalibratedRange> range = {};
};

/// What a result rests on, besides measurements.
struct Trust {
    /// The keys of the numbers that are marked as assumed, in the parts that the run used.
    std::vector<std::string> assumed;
    std::vector<Extrapolation> outside;
    /// Every kernel was timed on every device that ran some of the work. If not, some times come from demand alone.
    bool is_measured = false;
    bool has_kernels = true;
    /// The typical relative error of the time on that basis, if the platform states it.
    std::optional<double> time_error;
    /// Nine in ten measurements should fall between these. Absent if the platform has no errors on cases like this one.
    std::optional<std::array<Seconds, 2>> time_interval;
    std::optional<std::array<Joules, 2>> energy_interval;
};

/// What the numbers of a platform and a workload say, whichever way they are run.
struct NumberFindings {
    struct Part {
        bool has_fitted = false;
        /// The keys of all that are marked as assumed.
        std::vector<std::string> assumed;
        std::vector<Extrapolation> outside;
    };

    Part platform;
    Part workload;
};

NumberFindings inspect_numbers(const yaml::Node& document);

/// `document` is the tree that `scenario` was read from. The calibrated range is the platform's
/// `calibration.range`; a number that replaces a calibrated file's, and has no such range, counts as outside it.
Trust assess_trust(const yaml::Node& document, const Scenario& scenario, const Result& result);
/// The same with what `inspect_numbers` found in the document.
Trust assess_trust(const yaml::Node& document, const NumberFindings& findings, const Scenario& scenario,
                   const Result& result);

/// The assumed, fitted and published numbers of the parts that the run used.
std::vector<StatedParameter> parameters_in_use(const yaml::Node& document, const Scenario& scenario,
                                               const Result& result);

}  // namespace soctwin
