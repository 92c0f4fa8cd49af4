#pragma once

#include "calibration/studies/optic/kernel_twin.hpp"
#include "calibration/studies/ufpel/study.hpp"

namespace soctwin::ufpel {

/// The kernel's twin without the corrections of its workload file, so that its times follow from its source alone.
optic::KernelTwin uncorrected_twin(const optic::Kernel& kernel, Platform board);

/// Fits the timing constants of the A7, the A15 and the Mali to single-device times: this lab's and OPTiC's. It leaves
/// heat out. The board's own values for them are not used.
class TimingFitter {
public:
    TimingFitter(Platform board, const std::filesystem::path& data);

    /// From the runs of every program but the one named and its kin.
    FittedPlatform fit(const std::string& held_out = "") const;

private:
    struct Timed {
        std::string program;
        std::string device;
        Scenario scenario;
        Seconds time;
        bool is_of_lab = false;
    };

    double residual(Timed& run, const Platform& trial) const;

    Platform board_;
    Study study_;
    std::vector<Timed> runs_;
};

}  // namespace soctwin::ufpel
