#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "common/units.hpp"

namespace soctwin::mali {

/// The median of a program's repeats at one clock.
struct Point {
    Hertz clock;
    Seconds time;
    /// On the GPU's rail.
    Watts power;
};

/// The four programs that we have and that run long enough for the rail monitor, each from its slowest clock up.
std::map<std::string, std::vector<Point>> read_runs(const std::filesystem::path& folder);

}  // namespace soctwin::mali
