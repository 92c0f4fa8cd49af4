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

/// Drops the marks at the start. A tool that adds a mark may find one there already, so there can be several.
inline std::string_view without_byte_order_marks(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    while (text.substr(0, mark.size()) == mark) text.remove_prefix(mark.size());
    return text;
}

/// The text without a byte-order mark, and with LF for each CRLF or CR.
std::string with_plain_lines(std::string text);

}  // namespace soctwin
