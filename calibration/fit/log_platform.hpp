#pragma once

#include "calibration/fit/board_log.hpp"
#include "common/yaml/node.hpp"

namespace soctwin {

/// A platform document for logs of a board that has none: a device per rail, a thermal node per sensor, a package
/// and a board. Its values are rough guesses from the logs' ranges, to start a fit from. Nothing in a log tells how
/// fast the devices compute, so those values are placeholders.
yaml::Node platform_from_logs(const std::vector<BoardLog>& logs);

}  // namespace soctwin
