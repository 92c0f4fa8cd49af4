#pragma once

#include <array>

#include "calibration/compare/compare.hpp"
#include "calibration/validate/check.hpp"

namespace soctwin {

/// A figure of a comparison that a suite can limit.
struct Measure {
    const char* key;
    const char* meaning;
    Check::Unit unit;
    /// Absent if the comparison does not predict it.
    std::optional<double> (*of)(const Comparison&);
    SignedErrors (*signed_errors)(const Comparison&);
};

const std::array<Measure, 6>& measures();

}  // namespace soctwin
