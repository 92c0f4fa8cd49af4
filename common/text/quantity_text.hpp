#pragma once

#include <string>
#include <string_view>
#include <type_traits>

#include "common/units.hpp"

namespace soctwin {

enum class Dimension {
    number,
    /// 0.64 or 64%.
    fraction,
    time,
    frequency,
    energy,
    power,
    voltage,
    capacitance,
    temperature,
    temperature_difference,
    thermal_resistance,
    heat_capacity,
    size,
    bandwidth,
    energy_per_byte,
    length,
    area,
    conductivity,
    heat_capacity_per_volume,
};
inline constexpr Dimension last_dimension = Dimension::heat_capacity_per_volume;

/// Reads a finite quantity as people type it ("1.5 GHz", "1500MHz", "64%", "75 °C") into base units.
/// Throws an InputError without a place, which the caller adds.
double parse_quantity(std::string_view text, Dimension dimension);

bool is_unit_of(std::string_view symbol, Dimension dimension);

/// Writes a quantity with a fitting prefix, in a form that `parse_quantity` reads.
std::string format_quantity(double value, Dimension dimension, int digits = 6);

template <typename Q>
constexpr Dimension dimension_of() {
    if constexpr (std::is_same_v<Q, Seconds>) return Dimension::time;
    if constexpr (std::is_same_v<Q, Hertz>) return Dimension::frequency;
    if constexpr (std::is_same_v<Q, Joules>) return Dimension::energy;
    if constexpr (std::is_same_v<Q, Watts>) return Dimension::power;
    if constexpr (std::is_same_v<Q, Volts>) return Dimension::voltage;
    if constexpr (std::is_same_v<Q, Farads>) return Dimension::capacitance;
    if constexpr (std::is_same_v<Q, Celsius>) return Dimension::temperature;
    if constexpr (std::is_same_v<Q, Kelvin>) return Dimension::temperature_difference;
    if constexpr (std::is_same_v<Q, KelvinPerWatt>) return Dimension::thermal_resistance;
    if constexpr (std::is_same_v<Q, JoulesPerKelvin>) return Dimension::heat_capacity;
    if constexpr (std::is_same_v<Q, Bytes>) return Dimension::size;
    if constexpr (std::is_same_v<Q, BytesPerSecond>) return Dimension::bandwidth;
    if constexpr (std::is_same_v<Q, JoulesPerByte>) return Dimension::energy_per_byte;
    return Dimension::number;
}

template <typename Q>
Q parse(std::string_view text) {
    return Q{parse_quantity(text, dimension_of<Q>())};
}

template <typename Q>
std::string to_text(Q quantity, int digits = 6) {
    static_assert(dimension_of<Q>() != Dimension::number, "this quantity has no written unit");
    return format_quantity(quantity.value(), dimension_of<Q>(), digits);
}

}  // namespace soctwin
