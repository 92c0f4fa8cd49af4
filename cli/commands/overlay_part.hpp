#pragma once

#include <string>
#include <vector>

#include "calibration/logs/log.hpp"
#include "common/console/program.hpp"

namespace soctwin::cli {

/// The part of a page that draws several runs on shared charts. Without `labels`, they are named after their files.
Json overlay_part(const std::vector<std::string>& paths, std::vector<std::string> labels, const LogOptions& options);

}  // namespace soctwin::cli
