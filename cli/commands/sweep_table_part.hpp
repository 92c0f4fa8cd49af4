#pragma once

#include <filesystem>
#include <optional>

#include "common/console/program.hpp"
#include "common/store/table_reader.hpp"

namespace soctwin::cli {

/// The axes come first, and then `status`. Empty if the file is no sweep's.
std::vector<ReadColumn> read_sweep_columns(const std::filesystem::path& path);

/// What `sweep --json` would have printed, as far as its output file tells. Absent if the file is no sweep's.
std::optional<Json> sweep_from_table(const std::filesystem::path& path);

}  // namespace soctwin::cli
