#pragma once

#include "api/exploration/optimize.hpp"

namespace soctwin::cli {

std::string optimize_summary(const api::OptimizeResponse& response);

}  // namespace soctwin::cli
