#pragma once

#include <map>

#include "calibration/compare/signals.hpp"
#include "calibration/fit/board_log.hpp"
#include "platform-models/description/device.hpp"

namespace soctwin {

struct ValueRange {
    double least = 0;
    double most = 0;

    double span() const { return most - least; }
};

/// A device that some logs' channels imply.
struct SurveyedDevice {
    DeviceKind kind = DeviceKind::cpu;
    std::size_t cores = 1;
    bool has_load = false;
    std::optional<ValueRange> power_w;
    /// Slowest first, and never empty.
    std::vector<OperatingPoint> points;
};

/// What some logs hold, without a platform to say what their channels are.
struct LogSurvey {
    /// One memory, and at least one processor.
    std::map<std::string, SurveyedDevice> devices;
    std::map<std::string, ValueRange> sensors_c;
    /// The largest step that all readings are multiples of: 1 K, 0.5 K or none.
    Kelvin reading_step;
    std::optional<ValueRange> board_w;
    /// The shortest usual time between readings, and the longest log.
    Seconds step;
    Seconds duration;
};

LogSurvey survey_logs(const std::vector<BoardLog>& logs);

}  // namespace soctwin
