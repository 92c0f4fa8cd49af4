#pragma once

#include <string>

#include "include/soctwin/result.hpp"

namespace soctwin::cli {

/// Each stretch of layers with its devices and its time; empty without a network.
std::string layers_summary(const Result& result);

}  // namespace soctwin::cli
