#pragma once

#include <string>

#include "common/units.hpp"
#include "sim/analytic/regression.hpp"

namespace soctwin::analytic {

/// λ: how fast a device asks for DRAM when it runs alone.
struct RequestRates {
    BytesPerSecond mean;
    BytesPerSecond peak;
};

/// STREAM on one device.
struct StreamRun {
    /// Runs of one name differ only in their clock.
    std::string variant;
    Hertz clock;
    /// α: memory time over computing time.
    double intensity = 0;
    RequestRates rates;
};

/// STREAM on both.
struct StreamCoRun {
    RequestRates cpu;
    RequestRates gpu;
    /// δ of Eq. 9: by what share the CPU's time grew.
    double slowdown = 0;
};

struct StreamRuns {
    std::vector<StreamRun> cpu;
    std::vector<StreamRun> gpu;
    std::vector<StreamCoRun> together;
};

/// Eq. 10: the request rate at another clock, as an additive model in logarithms.
class RateModel {
public:
    /// Each run serves as the profile for the others of its variant.
    explicit RateModel(const std::vector<StreamRun>& runs);

    /// `clock_ratio` is ξ, the target clock over the profile's.
    RequestRates operator()(double intensity, double clock_ratio, RequestRates profiled) const;

private:
    AdditiveModel growth_;
};

/// Eq. 11: δ from the four request rates, with every interaction.
class SlowdownModel {
public:
    explicit SlowdownModel(const std::vector<StreamCoRun>& runs);

    /// Never negative.
    double operator()(RequestRates cpu, RequestRates gpu) const;

private:
    InteractionModel model_;
};

}  // namespace soctwin::analytic
