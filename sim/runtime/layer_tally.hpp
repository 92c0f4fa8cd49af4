#pragma once

#include "include/soctwin/result.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin {

/// Where each layer of a workload's networks ran, and for how long. The scenario must outlive it.
class LayerTally {
public:
    explicit LayerTally(const Scenario& scenario);

    void count(std::size_t launch, DeviceId device, std::uint64_t groups, Seconds time) {
        if (parts_.empty()) return;
        parts_[launch][device].groups += static_cast<double>(groups);
        parts_[launch][device].time += time;
    }
    std::vector<LayerResult> results() const;

private:
    struct Part {
        double groups = 0;
        Seconds time;
    };

    const Scenario& scenario_;
    /// By launch. Empty without a network.
    std::vector<PerDevice<Part>> parts_;
};

}  // namespace soctwin
