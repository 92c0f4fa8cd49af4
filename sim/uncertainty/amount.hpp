#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace soctwin {

/// A number with its unit as written, for code that changes a setting without knowing what it measures.
struct Amount {
    double number = 0;
    std::string unit;

    /// Ten digits, which hides the rounding of a sum of steps.
    std::string text() const;
};

/// Absent unless the text is a finite number and at most a unit.
std::optional<Amount> read_amount(std::string_view text);

/// The amount's number in another unit; absent if they measure different things. An amount with
/// no unit is taken to be in that unit. A kelvin is taken as a difference, equal to a degree Celsius.
std::optional<double> number_in(const Amount& amount, const std::string& unit);

}  // namespace soctwin
