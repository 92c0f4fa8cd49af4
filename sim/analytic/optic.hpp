#pragma once

#include "sim/analytic/heat_step.hpp"
#include "sim/analytic/prediction.hpp"
#include "sim/analytic/stream_runs.hpp"

namespace soctwin::analytic {

/// The whole model, and the paper's ablations ref-nMC and ref-nTMC. The second drops contention too.
enum class OpticVariant { whole, no_contention, no_thermal };

/// OPTiC, ported to a platform by microbenchmarks and given a program by two profile runs.
class Optic {
public:
    /// Without `stream_captures`, STREAM is simulated. Throws an InputError unless the free devices
    /// are one CPU and one GPU.
    Optic(const Scenario& scenario, const SearchSpace& space,
          const std::optional<StreamCaptures>& stream_captures = {});

    /// With one operating point per clock.
    Prediction predict(const ClockPoints& points, OpticVariant variant) const;
    Prediction choose(const Goal& goal, OpticVariant variant) const;

    /// Eq. 13 or 17, and Eq. 18: a device alone, without heat.
    Seconds time_alone(DeviceId device, std::size_t point) const;
    Watts power_alone(DeviceId device, std::size_t point) const;

private:
    double contention(std::size_t cpu_point, std::size_t gpu_point) const;
    std::size_t profile_point(DeviceId device) const;

    DevicePair devices_;
    Bench bench_;
    ClockPoints start_;
    std::vector<ClockId> free_clocks_;
    StreamSurvey survey_;
    RateModel cpu_rates_;
    RateModel gpu_rates_;
    SlowdownModel slowdown_;
    std::optional<BoardHeat> heat_;
    Profile cpu_;
    Profile gpu_;
};

}  // namespace soctwin::analytic
