#pragma once

#include <optional>

#include "common/console/program.hpp"
#include "platform-models/description/platform.hpp"

namespace soctwin::cli {

/// A network's layers, and with a platform each device's time for them at its top clock.
Json network_json(const yaml::Node& workload, const std::optional<Platform>& platform);
std::string network_summary(const Json& network);

/// Three digits and a prefix: "1.23 G".
std::string count_text(double count);

}  // namespace soctwin::cli
