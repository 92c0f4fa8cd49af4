#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace soctwin {

/// The power of the whole board.
inline constexpr const char* board_channel = "board";
/// After a clock's name: the frequency that its governor asks for, before any thermal cap.
inline constexpr const char* requested_suffix = ".requested";

/// Whether a channel's name is the device's or one of its cores': "big" and "big2" are parts of "big".
inline bool is_part_of(std::string_view name, std::string_view device) {
    return name.substr(0, device.size()) == device &&
           name.find_first_not_of("0123456789", device.size()) == std::string_view::npos;
}

/// The event that a counter channel counts on the device: "0x1b" for "big2.0x1b" on "big". A name without
/// a dot counts for any device.
inline std::optional<std::string> event_of(std::string_view counter, std::string_view device) {
    const std::size_t dot = counter.find('.');
    if (dot == std::string_view::npos) return std::string{counter};
    if (!is_part_of(counter.substr(0, dot), device)) return std::nullopt;
    return std::string{counter.substr(dot + 1)};
}

}  // namespace soctwin
