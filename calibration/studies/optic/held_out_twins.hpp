#pragma once

#include "calibration/studies/optic/kernel_twin.hpp"
#include "calibration/validate/check_group.hpp"

namespace soctwin::optic {

/// Each kernel that has co-runs, on a board that was fitted without it. The fits are slow, so the groups of checks that
/// need them share one of these.
class HeldOutTwins {
public:
    const std::vector<KernelTwin>& of(const Subject& subject);

private:
    /// The board that `twins_` were fitted from, as YAML text.
    std::string board_text_;
    std::vector<KernelTwin> twins_;
};

}  // namespace soctwin::optic
