#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace soctwin::bridge {

namespace fs = std::filesystem;

/// A kernel file's text without the space or NUL around it. Nothing if it cannot be read, with `errno` set.
std::optional<std::string> read_attribute(const fs::path& path);

/// The numbers in a property of the live device tree.
std::vector<std::uint32_t> read_cells(const fs::path& property);
/// The number that a text starts with.
std::optional<double> leading_number(const std::string& text);
std::optional<double> read_number(const fs::path& path);
/// The numbers in a file, rising.
std::vector<double> read_sorted_numbers(const fs::path& path);
std::vector<std::string> words_of(const std::string& text);

/// Whether a path exists, without throwing for a folder that may not be entered.
bool is_present(const fs::path& path);
bool may_write(const fs::path& path);
/// Shell wildcards, in either case.
bool matches(const std::string& pattern, const std::string& text);

/// What the patterns match below `root`, in natural order. Sysfs shows a device under several
/// names, and each is listed once.
std::vector<fs::path> find_paths(const fs::path& root, const std::vector<std::string>& patterns);

}  // namespace soctwin::bridge
