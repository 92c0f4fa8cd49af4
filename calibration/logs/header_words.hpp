#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "calibration/logs/log_units.hpp"

namespace soctwin::logs {

/// What one column's header says by itself.
struct HeaderMeaning {
    enum class Role { unknown, time, workload, channel };

    /// In the order in which one column is preferred to another of the same channel.
    enum class Statistic { none, mean, extreme, limit };

    Role role = Role::unknown;
    ChannelKind kind = ChannelKind::power;
    /// The channel's name; for an unknown column, the header made fit to be one.
    std::string name = {};
    /// Null if the header names none that suits the role and kind.
    const LogUnit* unit = nullptr;
    Statistic statistic = Statistic::none;
    /// The word that shows it, such as "max". It is not part of the name.
    std::string statistic_word = {};
};

/// Understands "Power (W)", "gpu_temp_mC", "Freq [kHz]", "time_ms" and the like. `stated_unit` comes from
/// a row of units or from the cells, and serves where the header has none.
HeaderMeaning read_header_words(std::string_view header, std::string_view stated_unit);

/// The name of a channel whose header names only its kind.
std::string_view default_channel_name(ChannelKind kind);

/// Whether a word of the header is a battery's, as in "Ibatt" and "BAT0 power".
bool names_battery(std::string_view header);

}  // namespace soctwin::logs
