#pragma once

#include "calibration/validate/suite.hpp"

namespace soctwin {

/// Every check of the bundled files against papers and public data.
Suite shipped_suite();

}  // namespace soctwin
