#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace soctwin {

/// In lower-case hexadecimal, as `sha256sum` prints it.
std::string sha256_of(std::string_view bytes);
/// Throws an InputError if the file cannot be read.
std::string sha256_of_file(const std::filesystem::path& path);

}  // namespace soctwin
