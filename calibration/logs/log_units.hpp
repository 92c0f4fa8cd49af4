#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/trace/trace.hpp"

namespace soctwin::logs {

/// How a column's numbers become a channel's values, after scaling.
enum class Reading {
    direct,
    /// Counts up; the channel is its rise per second.
    running_total,
    /// Counts since the row before.
    per_row,
    /// Amperes, to be multiplied by the voltage of the same name.
    current,
    /// A "cpuN ..." line of /proc/stat.
    proc_stat,
};

struct LogUnit {
    std::string_view name;
    /// Empty in a unit of time.
    std::optional<ChannelKind> kind;
    double scale = 1;
    double offset = 0;
    Reading reading = Reading::direct;

    double apply(double number) const {
        // Dividing by 1000 is exact where multiplying by 0.001 is not.
        return (scale < 1 ? number / (1 / scale) : number * scale) + offset;
    }
};

/// The unit of a time column that holds dates or times of day.
inline constexpr std::string_view clock_text_unit = "clock";

/// Takes the usual spellings: "mW", "milliwatts", "°C", "degC", "KHZ". Null if it is none.
const LogUnit* find_unit(std::string_view written);

/// The units of one kind, or of time.
std::vector<std::string> unit_names(std::optional<ChannelKind> kind);

}  // namespace soctwin::logs
