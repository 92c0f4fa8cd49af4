#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace soctwin {

/// A file's bytes. Throws an InputError if it cannot be read or is larger than `most_bytes`.
std::string read_file(const std::filesystem::path& path, std::uint64_t most_bytes);

/// Text as UTF-8 with "\n" line ends, from UTF-8, UTF-16 or Latin-1, with or without a byte-order mark.
std::string decode_text(std::string bytes);

inline std::string read_text_file(const std::filesystem::path& path, std::uint64_t most_bytes) {
    return decode_text(read_file(path, most_bytes));
}

}  // namespace soctwin
