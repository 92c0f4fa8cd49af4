#include "sim/uncertainty/amount.hpp"

#include <fmt/core.h>

#include <cctype>
#include <charconv>
#include <cmath>

#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"

namespace soctwin {

std::string Amount::text() const { return fmt::format("{:.10g}{}{}", number, unit.empty() ? "" : " ", unit); }

std::optional<Amount> read_amount(std::string_view text) {
    text = trim(text);
    if (starts_with(text, "+")) text.remove_prefix(1);
    Amount amount;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), amount.number);
    if (error != std::errc{} || !std::isfinite(amount.number)) return std::nullopt;
    amount.unit = trim(text.substr(static_cast<std::size_t>(end - text.data())));
    if (amount.unit.empty()) return amount;
    const auto first = static_cast<unsigned char>(amount.unit.front());
    const bool starts_a_unit = std::isalpha(first) != 0 || first == '%' || first > 127;
    const bool is_one_word = amount.unit.find_first_of(" *+-:,()") == std::string::npos;
    return starts_a_unit && is_one_word ? std::optional{amount} : std::nullopt;
}

std::optional<double> number_in(const Amount& amount, const std::string& unit) {
    if (amount.unit == unit || amount.unit.empty()) return amount.number;
    using D = Dimension;
    for (const D dimension : {D::frequency, D::capacitance, D::temperature_difference, D::time, D::power, D::fraction,
                              D::energy, D::voltage, D::thermal_resistance, D::heat_capacity, D::size, D::bandwidth,
                              D::energy_per_byte, D::length, D::area}) {
        if (is_unit_of(amount.unit, dimension) && is_unit_of(unit, dimension))
            return amount.number * parse_quantity("1 " + amount.unit, dimension) /
                   parse_quantity("1 " + unit, dimension);
    }
    return std::nullopt;
}

}  // namespace soctwin
