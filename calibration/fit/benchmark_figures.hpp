#pragma once

#include "calibration/fit/board_log.hpp"
#include "platform-models/description/platform.hpp"

namespace soctwin {

/// What one device achieved in a capture of a microbenchmark.
struct DeviceFigure {
    DeviceId device;
    Hertz clock;
    double busy_cores = 1;
    /// A rate is for the time in kernels, without the gaps between launches.
    double measured = 0;
};

/// The mean that was logged under the load, since a board may throttle. Else the one that was set, or the top.
Hertz clock_during(const Clock& clock, const BoardLog& log);

/// Of each processor that has the attribute `PREFIXfigure.DEVICE`. None if the capture's results do not count.
std::vector<DeviceFigure> figures_of(const Platform& platform, const BoardLog& log, const std::string& figure,
                                     const std::string& prefix = "");

/// Of a latency experiment; infinite if it is not stated.
Bytes working_set_of(const BoardLog& log);

}  // namespace soctwin
