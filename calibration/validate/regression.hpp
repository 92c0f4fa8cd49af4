#pragma once

#include <filesystem>

#include "calibration/validate/check.hpp"

namespace soctwin {

/// A figure may be this much worse than its recorded one, and a floor more: 0.1 points, 0.02 K or 0.05 s.
inline constexpr double default_margin = 0.05;

/// Fills in `recorded` from a file of accepted figures, if it exists.
void read_recorded(const std::filesystem::path& file, std::vector<Check>& checks);

/// Sets each computed check's status, from its limit and its recorded figure.
void judge(std::vector<Check>& checks, double margin);

/// Accepts the computed figures, and keeps the file's entries for all others.
void write_recorded(const std::filesystem::path& file, const std::vector<Check>& checks);

}  // namespace soctwin
