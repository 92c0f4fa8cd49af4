#include "calibration/validate/check.hpp"

#include <fmt/core.h>

#include <array>

namespace soctwin {

std::string_view name_of(Check::Status status) {
    constexpr std::array<std::string_view, 6> names{"pass", "fail", "skipped", "info", "loses", "misses"};
    return names.at(static_cast<std::size_t>(status));
}

const std::vector<std::string>& check_unit_names() {
    static const std::vector<std::string> names{"fraction", "K", "s", "MHz"};
    return names;
}

std::string_view name_of(Check::Unit unit) { return check_unit_names().at(static_cast<std::size_t>(unit)); }

std::string figure_text(std::optional<double> value, Check::Unit unit) {
    if (!value) return "-";
    if (unit == Check::Unit::fraction) return fmt::format("{:.2f} %", 100 * *value);
    return fmt::format("{:.{}f} {}", *value, unit == Check::Unit::megahertz ? 0 : 2, name_of(unit));
}

std::size_t count_of(const std::vector<Check>& checks, Check::Status status) {
    std::size_t count = 0;
    for (const Check& check : checks) count += check.status == status ? 1 : 0;
    return count;
}

}  // namespace soctwin
