#pragma once

#include <filesystem>
#include <set>

#include "calibration/validate/check.hpp"

namespace soctwin {

/// A figure may be this much worse than its recorded one, and a floor more: 0.1 points, 0.02 K or 0.05 s.
inline constexpr double default_margin = 0.05;

/// By how much a figure may be worse than one that was `error`.
double tolerance_of(double error, Check::Unit unit, double margin);

/// Sets each computed check's status, from its limit and from the file of accepted figures. One that the file lacks
/// fails, since nothing guards it.
void judge(const std::filesystem::path& file, double margin, std::vector<Check>& checks);

/// Throws an InputError if the file is there and holds anything but figures.
void refuse_unless_baseline(const std::filesystem::path& file);

/// A failing check for each of the file's entries that is not among `names`.
std::vector<Check> vanished_checks(const std::filesystem::path& file, const std::set<std::string>& names);

/// The file's text with the computed figures accepted, but not those over their limit, and without the entries of
/// `vanished`. Absent if there is nothing to accept.
std::optional<std::string> with_accepted(const std::filesystem::path& file, const std::vector<Check>& checks,
                                         const std::vector<Check>& vanished);

}  // namespace soctwin
