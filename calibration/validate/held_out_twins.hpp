#pragma once

#include "calibration/validate/check_group.hpp"
#include "calibration/validate/optic_board_fit.hpp"

namespace soctwin::optic {

/// Each kernel that has co-runs, on a board that was fitted without it. The fits are slow, so the
/// groups of checks that need them share one of these.
class HeldOutTwins {
public:
    const std::vector<KernelTwin>& of(const Subject& subject) {
        if (settings_ == subject.settings) return twins_;
        const Platform board = subject.platform(board_name);
        const BoardEvidence evidence{board};
        twins_.clear();
        for (const Kernel& kernel : kernels()) {
            if (!kernel.co_runs.empty()) twins_.emplace_back(kernel, board).refit_on(evidence.fit(kernel.name).board);
        }
        settings_ = subject.settings;
        return twins_;
    }

private:
    std::optional<std::vector<std::string>> settings_;
    std::vector<KernelTwin> twins_;
};

}  // namespace soctwin::optic
