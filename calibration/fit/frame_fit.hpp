#pragma once

#include "calibration/compare/measurements.hpp"
#include "common/trace/frame_table.hpp"

namespace soctwin {

/// A capture of a graphics program, with the workload that `record` made of it.
struct FrameCapture {
    Measurement measurement;
    std::vector<MeasuredFrame> frames;
    yaml::Node workload;
};

struct FittedFrameTask {
    std::string name;
    std::string device;
    /// In the first capture.
    Hertz clock;
    Seconds time;
    /// Absent unless the captures' clocks differ.
    std::optional<Seconds> stall = {};
    /// Absent unless its rail's power was measured.
    std::optional<double> activity = {};
    /// The largest relative error in a capture's time.
    double misfit = 0;
};

struct FrameFit {
    std::vector<FittedFrameTask> tasks;
    /// The first capture's, with the fitted values.
    yaml::Node workload;
};

/// A task's time is a stall plus cycles over the clock. The GPU's activity is that with which the twin draws the
/// measured power. Throws an InputError if the captures do not suit the platform.
FrameFit fit_frames(const std::vector<FrameCapture>& captures, const yaml::Node& platform,
                    const yaml::Provenance& provenance);

}  // namespace soctwin
