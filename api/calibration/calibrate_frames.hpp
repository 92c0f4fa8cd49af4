#pragma once

#include "api/calibration/log_access.hpp"
#include "api/json.hpp"
#include "calibration/fit/frame_fit.hpp"

namespace soctwin::api {

struct CalibrateFramesRequest {
    /// What 'soctwin-bridge record' made of one graphics program.
    std::vector<std::string> captures;
    LogAccess access;
    std::string platform;
    std::filesystem::path output;
};

struct CalibrateFramesResponse {
    FrameFit fit;
    Quality quality;
};

/// Tells a program's cycles from its stalls, and fits the power that it draws on the GPU.
CalibrateFramesResponse calibrate_frames(const CalibrateFramesRequest& request, Listener& listener);

Json to_json(const CalibrateFramesResponse& response);

}  // namespace soctwin::api
