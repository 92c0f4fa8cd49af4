#pragma once

#include "calibration/validate/baseline_file.hpp"
#include "calibration/validate/check_group.hpp"

namespace soctwin {

/// Checks, with the file that holds their accepted figures.
struct Suite {
    std::vector<CheckGroup> groups;
    std::filesystem::path baseline_file;
    double margin = default_margin;
};

/// A user's file of logs, platform and limits; docs/reference/commands.md describes it.
Suite load_suite(const std::filesystem::path& path);

}  // namespace soctwin
