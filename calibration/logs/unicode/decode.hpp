#pragma once

#include <string>
#include <string_view>

namespace soctwin::logs {

/// Sets `text` to the bytes as UTF-8, and returns whether they were in UTF-8 or Windows-1252, and no wider encoding. It
/// is in libsoctwin-icu.so, since loading ICU would slow the start of the commands that read no log.
using Decode = bool(std::string_view bytes, std::string& text);

inline constexpr const char* decode_name = "soctwin_decode";

}  // namespace soctwin::logs
