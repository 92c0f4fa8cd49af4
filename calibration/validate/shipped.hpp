#pragma once

#include "calibration/validate/suite.hpp"

namespace soctwin {

/// Every check of the shipped files.
Suite shipped_suite();

/// Fits every shipped parameter that is marked as fitted afresh, and rewrites it in the bundle's
/// files. `starting` is told each step. If a step fails, or the result is further from the data that it was fitted to,
/// the files are put back and it throws.
void refit_shipped(const std::filesystem::path& data, const std::function<void(const std::string&)>& starting);

}  // namespace soctwin
