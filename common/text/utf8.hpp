#pragma once

#include <string>
#include <string_view>

#include "common/error.hpp"

// Files other than logs are UTF-8. Nothing here guesses an encoding: a file in another one is refused by name.

namespace soctwin {

/// Whether the file starts as UTF-16 does: with its byte-order mark, or with two characters that have a zero half.
bool is_utf16(std::string_view bytes);

/// Throws an InputError that says how to convert the file if it is UTF-16.
void refuse_utf16(std::string_view bytes, const Place& place);

/// Throws an InputError that says how to convert the file unless `text`, a name or a value in it, is UTF-8.
void require_utf8(std::string_view text, const Place& place);

/// The text without a byte-order mark, and with LF for each CRLF or CR.
std::string with_plain_lines(std::string text);

}  // namespace soctwin
