#pragma once

#include <memory>
#include <string>
#include <vector>

#include "platform-models/description/thermal.hpp"

namespace soctwin {

/// One trip's hold on one cooling device. A device takes the highest target among its bindings.
struct CoolingBinding {
    const Trip* trip;
    CoolingAction action;
    /// The device's state as the policy is run.
    std::size_t present_state = 0;
    /// Absent while the trip asks for nothing.
    std::optional<std::size_t> target;
};

class ThermalPolicy {
public:
    virtual ~ThermalPolicy() = default;

    /// Sets each binding's target from the zone's hottest reading.
    virtual void decide(Celsius reading, std::vector<CoolingBinding>& bindings) = 0;
};

/// The first is the default.
std::vector<std::string> thermal_policy_names();
std::unique_ptr<ThermalPolicy> make_thermal_policy(const std::string& name);

}  // namespace soctwin
