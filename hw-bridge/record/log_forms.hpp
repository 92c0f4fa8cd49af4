#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

// What the interposer writes is checked against its form before any of it is used, since a log may be damaged.
namespace soctwin::bridge {

/// In a form, '#' stands for a whole number of 64 bits, '@' for up to three with commas between them, '%' for bytes in
/// hexadecimal, and '*' for any text without a tab. Other characters stand for themselves.
bool has_form(std::string_view text, std::initializer_list<std::string_view> forms);

/// Whether a line that starts as a command has the fields that interposer/log_format.hpp gives it.
bool is_sound_command(std::string_view line);
/// The same for the line of contents of a command of that kind.
bool is_sound_content(std::string_view kind, std::string_view content);

/// A time or a count that is only reported. It is 0 if it is no number, or none that a clock or a counter gives.
double logged_number(const std::string& cell);

/// Throws a RunError. `place` is a file, or a line of one.
[[noreturn]] void refuse_damaged(const std::string& place, const std::string& fault);

}  // namespace soctwin::bridge
