#pragma once

#include "sim/runtime/share_search.hpp"
#include "sim/runtime/work_forecast.hpp"

namespace soctwin {

struct LayerPlan {
    /// By layer.
    std::vector<Shares> shares;
    /// From one inference to the next, and what one costs beyond idling.
    double time_s = 0;
    double energy_j = 0;
};

/// Places a network's layers by forecasts of their times and energies, with no heat and no governors.
class LayerPlanner {
public:
    /// The task must be a network. The program must outlive it.
    LayerPlanner(const Program& program, const Task& task);

    /// One inference at a time, with each layer on one device or split over several. It minimises the energy plus the
    /// time at that power. A layer that is among `pinned` keeps those shares.
    LayerPlan in_turn(const ClockPoints& points, const DeviceSet& devices, Watts worth_of_time,
                      const std::map<std::string, Shares>& pinned = {});
    /// Stretches of layers on up to `stages` devices, which work on different inferences at once. It minimises the
    /// longest stretch.
    LayerPlan pipeline(const ClockPoints& points, const DeviceSet& devices, std::size_t stages);

private:
    struct Cost {
        double time_s = 0;
        double energy_j = 0;
    };
    struct Way;

    Cost cost_of(std::size_t layer, const ClockPoints& points, const Shares& shares);
    /// Of each layer, if all are given to that device.
    const std::vector<Cost>& costs_on(DeviceId device, const ClockPoints& points);
    std::vector<Way> ways_of(std::size_t layer, const ClockPoints& points, DeviceSet devices, Watts worth_of_time);
    Way split_over(std::size_t layer, const ClockPoints& points, const DeviceSet& devices);
    /// The times up to each layer, on a device that hands over the layers that it cannot run.
    std::vector<double> running_times_s(DeviceId device, const ClockPoints& points);

    const Program& program_;
    const Platform& platform_;
    std::size_t first_;
    std::size_t count_;
    WorkForecast forecast_;
    /// By device and operating point.
    std::map<std::pair<DeviceId, std::size_t>, std::vector<Cost>> costs_;
    /// By layer, and then each device with its operating point.
    std::map<std::vector<std::size_t>, Cost> split_costs_;
    /// By layer, for each device to take it over.
    std::vector<PerDevice<double>> hand_overs_s_;
};

/// What `balanced` means for a network: the shares, layer by layer, with which one inference ends soonest on the
/// scenario's devices. Empty if the task is no network.
std::vector<Shares> fastest_mapping(const Program& program, const Task& task, bool follows_mapping);

}  // namespace soctwin
