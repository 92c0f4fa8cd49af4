#pragma once

#include <string>

#include "common/text/quantity_text.hpp"

namespace soctwin {

/// A platform key with its fitted value and standard error, as a file writes them.
struct FittedKey {
    std::string key;
    std::string value;
    std::string error;
};

/// `value` and `error` are in base units.
inline FittedKey fitted_key(std::string key, Dimension dimension, double value, double error) {
    constexpr int value_digits = 3;
    constexpr int error_digits = 2;
    return {std::move(key), format_quantity(value, dimension, value_digits),
            format_quantity(error, dimension, error_digits)};
}

/// For a quantity that was fitted as a logarithm, whose error is therefore relative.
template <typename Q>
FittedKey fitted_key(std::string key, Q value, double relative_error) {
    return fitted_key(std::move(key), dimension_of<Q>(), value.value(), value.value() * relative_error);
}

}  // namespace soctwin
