#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace soctwin::bridge {

/// A kernel file's content. Nothing if it cannot be read, with `errno` set.
std::optional<std::string> read_bytes(const std::filesystem::path& path);

/// Writes a kernel file in one call. Sets `errno` on failure. Safe in a signal handler.
bool write_attribute(const char* path, const std::string& value) noexcept;

}  // namespace soctwin::bridge
