#pragma once

#include "api/exploration/sweep_response.hpp"

namespace soctwin::cli {

std::string sweep_summary(const api::SweepResponse& sweep);

}  // namespace soctwin::cli
