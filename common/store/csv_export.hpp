#pragma once

#include <filesystem>

#include "common/trace/trace.hpp"

namespace soctwin {

/// Writes one row to a time and one column to a channel, with an empty cell where a channel has no sample.
/// Returns the number of rows under the header.
std::size_t write_csv_trace(const std::filesystem::path& path, const Trace& trace);

}  // namespace soctwin
