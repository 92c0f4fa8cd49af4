#include "common/text/quantity_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <vector>

#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

struct Unit {
    std::string_view symbol;
    /// A power of ten stays an exponent, so that 1.1 GHz and 1100 MHz are the same double.
    int decade = 0;
    double factor = 1;
    double offset = 0;

    double scale() const { return factor * std::pow(10.0, decade); }
};

struct Spelling {
    std::string_view noun;
    std::string_view example;
    /// Used for writing as well, smallest first.
    std::vector<Unit> written;
    std::vector<Unit> also_read = {};
    /// Whether "mhz" can only mean MHz.
    bool any_case = false;
};

Spelling spelling_of(Dimension dimension) {
    constexpr double kibi = 1024;
    switch (dimension) {
        case Dimension::number: return {"a number", "2.5", {{""}}};
        case Dimension::fraction: return {"a fraction", "0.64 or 64%", {{""}}, {{"%", -2}}};
        case Dimension::time:
            return {"a time",
                    "10 ms",
                    {{"ns", -9}, {"us", -6}, {"ms", -3}, {"s"}},
                    {{"sec"}, {"min", 0, 60}, {"h", 0, 3600}},
                    true};
        case Dimension::frequency:
            return {"a frequency", "1500 MHz", {{"Hz"}, {"kHz", 3}, {"MHz", 6}}, {{"GHz", 9}}, true};
        case Dimension::energy:
            return {"an energy",
                    "2 J",
                    {{"pJ", -12}, {"nJ", -9}, {"uJ", -6}, {"mJ", -3}, {"J"}},
                    {{"kJ", 3}, {"Wh", 0, 3600}},
                    true};
        case Dimension::power: return {"a power", "1.5 W", {{"uW", -6}, {"mW", -3}, {"W"}}, {{"kW", 3}}, true};
        case Dimension::voltage: return {"a voltage", "0.9 V", {{"V"}}, {{"mV", -3}, {"uV", -6}}, true};
        case Dimension::capacitance: return {"a capacitance", "310 pF", {{"pF", -12}, {"nF", -9}}, {{"F"}}, true};
        case Dimension::temperature:
            return {
                "a temperature", "75 C", {{"C"}}, {{""}, {"K", 0, 1, -273.15}, {"F", 0, 5.0 / 9, -160.0 / 9}}, true};
        case Dimension::temperature_difference:
            return {"a temperature difference", "2 K", {{"K"}}, {{""}, {"C"}}, true};
        case Dimension::thermal_resistance: return {"a thermal resistance", "4 K/W", {{"K/W"}}, {{"C/W"}}, true};
        case Dimension::heat_capacity:
            return {"a heat capacity", "0.5 J/K", {{"mJ/K", -3}, {"J/K"}}, {{"J/C"}, {"kJ/K", 3}}, true};
        case Dimension::size:
            return {"a size",
                    "32 KiB",
                    {{"B"}, {"KiB", 0, kibi}, {"MiB", 0, kibi * kibi}, {"GiB", 0, kibi * kibi * kibi}},
                    {{""}, {"kB", 3}, {"KB", 3}, {"MB", 6}, {"GB", 9}}};
        case Dimension::bandwidth:
            return {"a bandwidth",
                    "13.2 GB/s",
                    {{"B/s"}, {"kB/s", 3}, {"MB/s", 6}, {"GB/s", 9}},
                    {{"KB/s", 3}, {"TB/s", 12}, {"MiB/s", 0, kibi * kibi}, {"GiB/s", 0, kibi * kibi * kibi}}};
        case Dimension::energy_per_byte:
            return {"an energy per byte", "60 pJ/B", {{"pJ/B", -12}, {"nJ/B", -9}}, {{"J/B"}, {"pJ/bit", -12, 8}}};
        case Dimension::length: return {"a length", "0.5 mm", {{"um", -6}, {"mm", -3}}, {{"cm", -2}, {"m"}}, true};
        case Dimension::area:
            return {"an area", "4.5 mm2", {{"mm2", -6}}, {{"mm^2", -6}, {"um2", -12}, {"cm2", -4}, {"m2"}}, true};
        case Dimension::conductivity:
            return {"a thermal conductivity", "130 W/m/K", {{"W/m/K"}}, {{"W/mK"}, {"W/(mK)"}}, true};
        case Dimension::heat_capacity_per_volume:
            return {"a heat capacity per volume", "1.63 J/cm3/K", {{"J/cm3/K", 6}}, {{"J/m3/K"}}, true};
    }
    return {};
}

/// Replaces the typographic signs that word processors and keyboards of other languages give.
std::string plain_signs(std::string_view text) {
    const auto is_ascii = [](unsigned char letter) { return letter < 0x80; };
    if (std::all_of(text.begin(), text.end(), is_ascii) && text.find("deg") == std::string_view::npos)
        return std::string{trim(text)};
    std::string plain{text};
    using Pair = std::pair<std::string_view, std::string_view>;
    for (const auto& [from, to] : {Pair{"\u00a0", " "}, Pair{"\u202f", " "}, Pair{"\u2009", " "}, Pair{"\u2212", "-"},
                                   Pair{"\u00b5", "u"}, Pair{"\u03bc", "u"}, Pair{"\u2103", "C"}, Pair{"\u00b0", ""},
                                   Pair{"\u00ba", ""}, Pair{"deg", ""}, Pair{"\u00b2", "2"}, Pair{"\u00b3", "3"}}) {
        plain = replace_all(std::move(plain), from, to);
    }
    return std::string{trim(plain)};
}

struct Number {
    std::string mantissa;
    int exponent = 0;
    std::string unit;
};

Number split_number(std::string_view typed, const Spelling& spelling) {
    const std::string text = plain_signs(typed);
    const std::size_t sign = starts_with(text, "-") || starts_with(text, "+") ? 1 : 0;
    std::size_t end = std::min(text.find_first_not_of("0123456789.,", sign), text.size());
    Number number{text.substr(0, end), 0, ""};
    const auto marks = std::count_if(number.mantissa.begin(), number.mantissa.end(),
                                     [](char letter) { return letter == '.' || letter == ','; });
    if (marks > 1 || number.mantissa.find_first_of("0123456789") == std::string::npos) {
        throw InputError{fmt::format("{} is not {}; write it like {}", quote(typed), spelling.noun, spelling.example)};
    }
    if (const std::size_t comma = number.mantissa.find(','); comma != std::string::npos) {
        if (end - comma == 4 && text[sign] != '0') {
            throw InputError{
                fmt::format("the comma in {} could mark thousands or decimals; drop it or use a point", quote(typed))};
        }
        number.mantissa[comma] = '.';
    }
    if (end + 1 < text.size() && (text[end] == 'e' || text[end] == 'E') && text[end + 1] != ' ') {
        char* rest = nullptr;
        const char* digits = text.c_str() + end + 1;
        number.exponent = static_cast<int>(std::clamp(std::strtol(digits, &rest, 10), -9999L, 9999L));
        if (rest != digits) end = static_cast<std::size_t>(rest - text.c_str());
    }
    number.unit = replace_all(text.substr(end), " ", "");
    return number;
}

/// Null if the symbol is none of that dimension's.
const Unit* find_unit(const Spelling& spelling, const std::string& symbol) {
    for (const auto* units : {&spelling.written, &spelling.also_read}) {
        for (const Unit& unit : *units) {
            if (unit.symbol.size() != symbol.size()) continue;
            if (spelling.any_case ? lower_case(unit.symbol) == lower_case(symbol) : unit.symbol == symbol) return &unit;
        }
    }
    return nullptr;
}

}  // namespace

bool is_unit_of(std::string_view symbol, Dimension dimension) {
    return find_unit(spelling_of(dimension), plain_signs(symbol)) != nullptr;
}

double parse_quantity(std::string_view text, Dimension dimension) {
    const Spelling spelling = spelling_of(dimension);
    const Number number = split_number(text, spelling);
    const auto scaled = [&](int decade) {
        return c_strtod((number.mantissa + 'e' + std::to_string(number.exponent + decade)).c_str());
    };
    if (const Unit* unit = find_unit(spelling, number.unit)) {
        const double value = scaled(unit->decade) * unit->factor + unit->offset;
        if (!std::isfinite(value)) throw InputError{fmt::format("{} is too large to be a number", quote(text))};
        return value;
    }
    if (number.unit.empty() && scaled(0) == 0) return 0;
    std::vector<std::string> symbols;
    for (const auto* units : {&spelling.written, &spelling.also_read}) {
        for (const Unit& unit : *units) {
            if (!unit.symbol.empty()) symbols.emplace_back(unit.symbol);
        }
    }
    const std::string units = symbols.empty() ? "" : fmt::format(" (units: {})", join(symbols));
    const std::string problem = number.unit.empty() ? "has no unit" : fmt::format("is not {}", spelling.noun);
    throw InputError{fmt::format("{} {}; write it like {}{}", quote(text), problem, spelling.example, units)};
}

std::string format_quantity(double value, Dimension dimension, int digits) {
    const std::vector<Unit> units = spelling_of(dimension).written;
    const Unit* chosen = value == 0 ? &units.back() : &units.front();
    for (const Unit& unit : units) {
        if (std::abs(value) >= unit.scale()) chosen = &unit;
    }
    const double shown = value / chosen->scale();
    // Whole digits are never traded for an exponent: 1500 MHz, not 1.5e+03 MHz.
    const bool is_long = std::abs(shown) >= std::pow(10.0, digits) - 0.5 && std::abs(shown) < 1e15;
    const std::string number = is_long ? fmt::format("{:.0f}", shown) : fmt::format("{:.{}g}", shown, digits);
    return chosen->symbol.empty() ? number : fmt::format("{} {}", number, chosen->symbol);
}

}  // namespace soctwin
