#pragma once

#include "include/soctwin/result.hpp"
#include "sim/analytic/contention.hpp"
#include "sim/analytic/scaling.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin::analytic {

/// One device's run of a whole program.
struct Profile {
    OperatingPoint point;
    Seconds time;
    Watts power;
    RequestRates rates;
    /// That of the device's kind is set.
    CpuCounters cpu;
    GpuCounters gpu;
};

/// The twin in the place of the board that the papers profile. As there, added cooling keeps it from throttling.
class Bench {
public:
    explicit Bench(Scenario scenario);

    const Platform& platform() const { return scenario_.platform; }
    const std::vector<OperatingPoint>& points(DeviceId device) const;
    /// From now on.
    void load(Workload workload, std::string setup);
    void set_clock(DeviceId device, std::size_t point);

    /// Throws a RunError if the run does not finish.
    Result run(const Shares& shares);
    Profile profile(DeviceId device, std::size_t point);
    Watts idle_power(DeviceId device, std::size_t point) const;
    /// Of every other device, at the clocks that the scenario has.
    Watts idle_power_without(const std::vector<DeviceId>& devices) const;

private:
    void count(DeviceId device, Profile& profile) const;

    Scenario scenario_;
    ClockPoints own_points_;
};

/// Throws a RunError if the run does not finish.
void require_completed(const Result& result);

}  // namespace soctwin::analytic
