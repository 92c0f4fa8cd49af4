#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin {

/// What to tell the user if the logs leave a value open.
struct Advice {
    /// A measurement that would help and that the logs lack; empty if there is none.
    std::string experiment;
    /// What the logs already hold of the measurement that the value calls for; empty if nothing.
    std::string given = {};

    static Advice unless(bool is_given, std::string experiment, std::string given) {
        return is_given ? Advice{"", std::move(given)} : Advice{std::move(experiment)};
    }
};

/// The parts of a board's fit, each of which is kept or reverted as a whole.
enum class FitStage { power, heat, trips, benchmarks };

/// What a fit says about one value of a platform file.
struct FittedValue {
    /// Its dotted path.
    std::string key;
    Dimension dimension = Dimension::number;
    /// In base units. If it is not determined, the prior.
    double value = 0;
    double error = 0;
    bool is_determined = true;
    /// A measurement that would determine it and that the logs lack; empty if there is none.
    std::string experiment;
    /// Why what they do hold was not enough; empty if they hold nothing that bears on it.
    std::string reason = {};
    /// The logs gave a value, but the twin was closer to them without it.
    bool is_reverted = false;
    FitStage stage = FitStage::benchmarks;

    void revert(std::string why) {
        is_determined = false;
        is_reverted = true;
        experiment.clear();
        reason = std::move(why);
    }

    /// Rounds a tiny number to 0. A fit only approaches a bound of 0, and the YAML reader would refuse the result.
    static double readable(double number) { return std::abs(number) < 1 / yaml::positive.most ? 0 : number; }

    std::string value_text() const {
        // Frequencies and voltages identify operating points, so they keep all their digits.
        const bool is_exact = dimension == Dimension::frequency || dimension == Dimension::voltage;
        return format_quantity(readable(value), dimension, is_exact ? 8 : 4);
    }
    std::string error_text() const {
        return format_quantity(readable(error),
                               dimension == Dimension::temperature ? Dimension::temperature_difference : dimension, 2);
    }
    yaml::Node as_fitted(const std::string& source) const {
        return yaml::Node::scalar(value_text(), {yaml::Origin::fitted, error_text(), source});
    }
};

using FittedValues = std::vector<FittedValue>;

struct FitScope {
    /// A positive prior is uncertain by a factor of e to this power.
    double log_spread = 1;
    /// The dotted paths at or below which values may change; all may if it is empty.
    std::vector<std::string> only = {};

    bool includes(const std::string& key) const {
        const auto holds_it = [&](const std::string& path) { return starts_with(key + ".", path + "."); };
        return only.empty() || std::any_of(only.begin(), only.end(), holds_it);
    }
};

/// `value` and `error` are in base units.
inline FittedValue determined(std::string key, Dimension dimension, double value, double error) {
    return {std::move(key), dimension, value, error, true, ""};
}

template <typename Q>
FittedValue undetermined(std::string key, Q prior, const Advice& advice) {
    if constexpr (std::is_same_v<Q, double>) {
        return {std::move(key), Dimension::number, prior, 0, false, advice.experiment, advice.given};
    } else {
        return {std::move(key), dimension_of<Q>(), prior.value(), 0, false, advice.experiment, advice.given};
    }
}

inline void append(FittedValues& all, const FittedValues& more) { all.insert(all.end(), more.begin(), more.end()); }

/// Writes the determined values into a platform document.
inline void write_fitted(const FittedValues& values, const std::string& source, yaml::Node& document) {
    for (const FittedValue& value : values) {
        if (value.is_determined) yaml::set_path(document, value.key, value.as_fitted(source));
    }
}

}  // namespace soctwin
