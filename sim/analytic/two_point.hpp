#pragma once

#include <array>

#include "sim/analytic/bench.hpp"
#include "sim/analytic/prediction.hpp"

// A. Prakash, S. Wang, A. E. Irimiea and T. Mitra, "Energy-Efficient Execution of Data-Parallel
// Applications on Heterogeneous Mobile Platforms", ICCD 2015, whose equation numbers these are.
namespace soctwin::analytic {

/// A device's run at its lowest or its top clock.
struct Extreme {
    OperatingPoint point;
    Seconds time;
    Watts power;
    Watts idle_power;
    /// For a GPU, the share of its instructions per cycle that it loses beside the CPU.
    double ipc_drop = 0;
};

/// One device at any clock, from its two extremes.
class TwoPointDevice {
public:
    TwoPointDevice(const Extreme& low, const Extreme& high) : low_{low}, high_{high} {}

    /// Eq. 1.
    Seconds time(Hertz clock) const;
    /// Eq. 2, with the mean of the two extremes' constants.
    Watts power(const OperatingPoint& point, Watts idle) const;
    /// Linear in the clock.
    double ipc_drop(Hertz clock) const;

private:
    Extreme low_;
    Extreme high_;
};

/// Eq. 4, for any number of devices: shares in proportion to speed.
std::vector<double> balance(const std::vector<Seconds>& times_alone);

/// Eq. 3, with each device's time stretched by its drop in IPC.
Seconds concurrent_time(const std::vector<Seconds>& times_alone, const std::vector<double>& shares,
                        const std::vector<double>& ipc_drops);

/// The model of one program, from runs of the free devices at their extremes.
class TwoPoint {
public:
    /// Throws an InputError if the clocks have too many combinations to try.
    TwoPoint(const Scenario& scenario, const SearchSpace& space);

    /// With one operating point per clock.
    Prediction predict(const ClockPoints& points) const;
    Prediction choose(const Goal& goal) const;

private:
    double measure_ipc_drop(std::size_t gpu, std::size_t end, const std::vector<std::array<Extreme, 2>>& extremes);

    Bench bench_;
    std::vector<DeviceId> devices_;
    ClockPoints start_;
    std::vector<ClockId> free_clocks_;
    /// In the order of `devices_`.
    std::vector<TwoPointDevice> models_;
    Watts other_power_;
};

}  // namespace soctwin::analytic
