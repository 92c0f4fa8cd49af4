#pragma once

#include <filesystem>
#include <optional>

#include "common/console/program.hpp"

namespace soctwin::cli {

/// What `sweep --json` would have printed, as far as its output file tells. Absent if the file is no sweep's.
std::optional<Json> sweep_from_table(const std::filesystem::path& path);

}  // namespace soctwin::cli
