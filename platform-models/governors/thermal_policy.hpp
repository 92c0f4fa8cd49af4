#pragma once

#include <memory>
#include <string>
#include <vector>

#include "platform-models/description/platform.hpp"
#include "platform-models/thermal/band.hpp"

namespace soctwin {

/// One trip's hold on one cooling device. A device takes the highest target among its bindings.
struct CoolingBinding {
    const Trip* trip;
    CoolingAction action;
    /// The device's state as the policy is run.
    std::size_t present_state = 0;
    /// Absent while the trip asks for nothing.
    std::optional<std::size_t> target;
    /// For a policy that `needs_load`: a clock's mean count of busy cores since the last run, and the state
    /// that matches its frequency, which its governor may hold under the cap.
    double busy_cores = 0;
    std::size_t running_state = 0;
};

/// What the bindings ask of one clock, or of the fan if `clock` is absent.
inline std::optional<std::size_t> highest_target(const std::vector<CoolingBinding>& bindings,
                                                 std::optional<ClockId> clock) {
    std::optional<std::size_t> highest;
    for (const CoolingBinding& binding : bindings) {
        if (binding.action.clock == clock && binding.target > highest) highest = binding.target;
    }
    return highest;
}

class ThermalPolicy {
public:
    virtual ~ThermalPolicy() = default;

    virtual bool needs_load() const { return false; }
    /// Sets each binding's target from the zone's hottest reading.
    virtual void decide(Celsius reading, std::vector<CoolingBinding>& bindings) = 0;
    /// The readings at which `decide` would change nothing, after it has decided on `reading`.
    virtual Band ignored(Celsius /*reading*/, const std::vector<CoolingBinding>& /*bindings*/) const {
        return Band::none();
    }
};

/// The first is the default.
std::vector<std::string> thermal_policy_names();
std::unique_ptr<ThermalPolicy> make_thermal_policy(const ThermalZone& zone, const Platform& platform);
/// The same for a zone of which only the fan is followed.
std::unique_ptr<ThermalPolicy> make_thermal_policy(const std::string& name);

bool caps_a_clock(const Trip& trip);

}  // namespace soctwin
