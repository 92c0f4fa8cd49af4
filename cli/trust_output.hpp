#pragma once

#include "api/simulation/trust_report.hpp"
#include "common/console/command_line.hpp"

namespace soctwin::cli {

Option uncertainty_option();
Option seed_option();

/// What --uncertainty and --seed ask for.
api::Draws read_draws(const Arguments& arguments);

/// Lines to put under a result.
std::string trust_text(const api::TrustReport& report);

/// "12 assumed numbers (big 7, thermal 5)".
std::string assumed_text(const std::vector<std::string>& keys);

}  // namespace soctwin::cli
