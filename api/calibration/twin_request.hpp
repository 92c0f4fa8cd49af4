#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "calibration/validate/campaign.hpp"
#include "common/overrides.hpp"

namespace soctwin::api {

/// The twin that logs are compared with, and how they drive it.
struct TwinRequest {
    /// A bundled name or a file.
    std::string platform;
    /// Changes to the platform. Their keys start with "platform.".
    Overrides overrides;
    /// By default it is the first that a log allows of scenario, power and load.
    std::optional<Drive> drive;
    /// The room's temperature, in place of the log's or the platform's.
    std::optional<Celsius> ambient;
    /// For a load: the frequency that was requested while a core was busy, by the clock's name.
    std::map<std::string, Hertz> requested_when_busy;
    /// For a load: how much its programs switch. By default it is as fitted, or 1.
    std::optional<double> activity;
};

/// Throws an InputError if the platform cannot be read, or if a setting would have no effect.
Twin load_twin(const TwinRequest& request);

}  // namespace soctwin::api
