#pragma once

#include "calibration/fit/fan_ladder.hpp"
#include "platform-models/thermal/block_model.hpp"

namespace soctwin {

/// Fits a network that was built from a floorplan through its package: the path from the die to the sink, the sink's
/// heat capacity, and its resistance to the air. The network has far too many values to fit each.
class PackageFit {
public:
    /// The arguments must outlive it, and it must stay where it is.
    PackageFit(ParameterFit& fit, Thermal& thermal, const yaml::Node& document, const ThermalAdvice& advice);
    PackageFit(const PackageFit&) = delete;
    PackageFit& operator=(const PackageFit&) = delete;

    /// Builds the network again. The nodes and links that the file states stay as they are.
    void apply();
    void restate(FittedValues& values) const;

private:
    Thermal& thermal_;
    const yaml::Node& document_;
    Package package_;
    /// Holds the package's convection, with a value for each fan level.
    ThermalLink convection_;
    std::optional<FanLadder> ladder_;
};

}  // namespace soctwin
