#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/node.hpp"

namespace soctwin {

/// What a fit says about one value of a platform file.
struct FittedValue {
    /// Its dotted path.
    std::string key;
    Dimension dimension = Dimension::number;
    /// In base units. If it is not determined, the prior.
    double value = 0;
    double error = 0;
    bool is_determined = true;
    /// The measurement that would determine it.
    std::string experiment;

    std::string value_text() const {
        // These name operating points.
        const bool is_exact = dimension == Dimension::frequency || dimension == Dimension::voltage;
        return format_quantity(value, dimension, is_exact ? 8 : 4);
    }
    std::string error_text() const {
        return format_quantity(error,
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

template <typename Q>
FittedValue undetermined(std::string key, Q prior, std::string experiment) {
    if constexpr (std::is_same_v<Q, double>) {
        return {std::move(key), Dimension::number, prior, 0, false, std::move(experiment)};
    } else {
        return {std::move(key), dimension_of<Q>(), prior.value(), 0, false, std::move(experiment)};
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
