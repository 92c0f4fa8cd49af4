#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace soctwin {

/// A file's bytes. Throws an InputError if it cannot be read or is larger than `most_bytes`.
std::string read_file(const std::filesystem::path& path, std::uint64_t most_bytes);

/// A text file without its byte-order mark and with LF line ends. Throws an InputError also if it is UTF-16.
std::string read_text_file(const std::filesystem::path& path, std::uint64_t most_bytes);

}  // namespace soctwin
