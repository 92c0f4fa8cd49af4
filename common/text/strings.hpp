#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace soctwin {

std::string_view trim(std::string_view text);
/// ASCII letters only.
std::string lower_case(std::string_view text);
bool starts_with(std::string_view text, std::string_view prefix);
bool ends_with(std::string_view text, std::string_view suffix);
bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);

/// The trimmed pieces, empty ones included.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& pieces, std::string_view separator = ", ");
std::string replace_all(std::string text, std::string_view from, std::string_view to);

/// `std::strtod` with a decimal point always. A program that embeds the simulator may have set a locale with commas.
double c_strtod(const char* text, char** end = nullptr);

/// A user's text with control characters escaped, so that it cannot drive a terminal.
std::string printable(std::string_view text);
/// A user's text for a message: printable, cut if long, in single quotes.
std::string quote(std::string_view text);

/// The end of a message about a wrong name: "did you mean 'x'? Valid: x, y", or "valid: x, y".
std::string suggest(std::string_view wrong, const std::vector<std::string>& valid);

}  // namespace soctwin
