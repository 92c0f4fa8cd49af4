#pragma once

#include <filesystem>
#include <set>

#include "calibration/validate/check.hpp"

// A suite's baseline file records the figures that were last accepted, so that a later run fails if they get worse.
namespace soctwin {

/// A figure may be worse than its recorded one by this share, plus a small floor that depends on its unit.
inline constexpr double default_margin = 0.05;

/// By how much a figure may be worse than one that was `error`.
double tolerance_of(double error, Check::Unit unit, double margin);

/// Sets each computed check's status, from its limit and from its recorded figure. A check that the file lacks fails,
/// since nothing guards it.
void judge(const std::filesystem::path& file, double margin, std::vector<Check>& checks);

/// Throws an InputError if the file is there and holds anything but figures.
void check_baseline_file(const std::filesystem::path& file);

/// A failing check for each of the file's entries that is not among `names`.
std::vector<Check> stale_checks(const std::filesystem::path& file, const std::set<std::string>& names);

/// The file's new text: it records the computed figures that are within their limits, and drops the entries of `stale`.
/// Absent if there is no figure to record.
std::optional<std::string> updated_baseline(const std::filesystem::path& file, const std::vector<Check>& checks,
                                            const std::vector<Check>& stale);

}  // namespace soctwin
