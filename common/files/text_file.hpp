#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace soctwin {

/// A file's bytes. Throws an InputError if it cannot be read or is larger than `most_bytes`.
std::string read_file(const std::filesystem::path& path, std::uint64_t most_bytes);

/// Text as UTF-8 with "\n" line ends, from UTF-8, UTF-16 or Latin-1, with or without a byte-order mark.
std::string decode_text(std::string bytes);

/// A text file without its byte-order mark and with LF line ends. Throws an InputError also if it is UTF-16.
inline std::string read_text_file(const std::filesystem::path& path, std::uint64_t most_bytes) {
    std::string bytes = read_file(path, most_bytes);
    refuse_utf16(bytes, Place{printable(path.string())});
    return with_plain_lines(std::move(bytes));
}

}  // namespace soctwin
