#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "common/units.hpp"

namespace soctwin::logs {

/// Reads one column of written times, in order: ISO 8601, "1.2.2024 13:05:00", "2/1/2024 1:05:00 PM",
/// what `date` prints, or a time of day alone, which may pass midnight.
class ClockText {
public:
    /// Since the start of the first day read; nothing if the cell is not a time.
    std::optional<Seconds> read(std::string_view cell);

private:
    /// Days since 1970 with the day first and with the month first; equal where the year leads.
    using Days = std::array<std::optional<int>, 2>;

    std::optional<Seconds> read_numeric(std::string_view cell);
    bool advance_to(const Days& days);

    std::optional<Days> last_date_;
    std::optional<Seconds> last_time_;
    int day_ = 0;
};

}  // namespace soctwin::logs
