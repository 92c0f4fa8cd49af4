#pragma once

#include <filesystem>

namespace soctwin {

/// Runs the held-out checks, and writes the errors and the intervals that results state into the platforms' files.
void rewrite_stated_errors(const std::filesystem::path& data);

}  // namespace soctwin
