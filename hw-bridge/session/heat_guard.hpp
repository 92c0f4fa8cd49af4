#pragma once

#include <set>

#include "hw-bridge/probes/sensors.hpp"

namespace soctwin::bridge {

/// Decides from the temperatures whether a load may go on. Each sensor's limit is the one that was asked for or a
/// default, but always some way below the trip at which the board would shut down.
class HeatGuard {
public:
    /// The sensors must outlive it.
    HeatGuard(const Sensors& sensors, std::optional<Celsius> asked);

    void observe(Seconds time, const std::vector<Reading>& readings);

    /// These two are from the latest sample in which a temperature was read.
    std::optional<Celsius> hottest() const { return hottest_; }
    /// How far the sensor that is nearest to its limit lies below it.
    std::optional<Kelvin> headroom() const { return headroom_; }

    /// Why the load must stop; empty if it need not.
    const std::string& alarm() const { return alarm_; }
    void clear_alarm() { alarm_.clear(); }

    /// Why no load may start, if a sensor is off its scale, or a limit was asked for and none has been read; else
    /// empty.
    std::string blindness() const;

private:
    Celsius limit_of(const Sensors::Channel& channel) const;
    void raise(std::string alarm);

    const Sensors& sensors_;
    std::optional<Celsius> asked_;
    std::optional<Celsius> hottest_;
    std::optional<Kelvin> headroom_;
    /// By channel: when it was last read.
    std::map<std::size_t, Seconds> last_read_;
    /// The channels whose latest reading was too high to be true.
    std::set<std::size_t> off_scale_;
    Seconds any_last_read_;
    std::string alarm_;
};

}  // namespace soctwin::bridge
