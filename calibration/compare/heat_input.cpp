#include "calibration/compare/heat_input.hpp"

#include <algorithm>

#include "platform-models/power/device_power.hpp"

namespace soctwin {
namespace {

/// Stands in for the utilization of an idle core, so that an idle rail's excess is shared evenly.
constexpr double idle_utilization = 0.01;
/// Keeps the shares defined on a platform with no power model.
constexpr Watts least_busy_power{1e-6};

struct Core {
    const Device* device;
    std::optional<NodeId> node;
    /// Null if it was not logged.
    const Series* utilization;
    /// These change at every step.
    Watts idle = {};
    Watts when_busy = {};
    double busy = 0;
    Watts power = {};
};

std::vector<Core> cores_of(const Platform& platform, const Timeline& line) {
    std::vector<Core> cores;
    for (const DeviceId i : platform.devices.ids()) {
        const Device& device = platform.devices[i];
        for (std::size_t core = 0; core < device.cores; ++core) {
            const bool is_logged = core < line.utilization[i].size() && !line.utilization[i][core].empty();
            cores.push_back({&device, device.heats.empty() ? std::nullopt : std::optional{device.heats[core]},
                             is_logged ? &line.utilization[i][core] : nullptr});
        }
    }
    return cores;
}

void model_core(Core& core, const Platform& platform, const Timeline& line, std::size_t step, Celsius temperature) {
    const Device& device = *core.device;
    const RailTimeline& rail = line.rails[device.clock];
    const OperatingPoint point{platform.clocks[device.clock].points[rail.point[step]].frequency,
                               Volts{rail.voltage_v[step]}};
    const DevicePower power{device.power, device.cores, point, platform.clocks[device.clock].points.back()};
    core.idle = power.of_core(0, leakage_growth(device.power, temperature));
    core.when_busy = power.switching(1);
    core.busy = core.utilization != nullptr ? (*core.utilization)[step] : 0;
    core.power = core.idle + core.busy * core.when_busy;
}

void share_among(const std::vector<Core*>& pool, Watts measured) {
    const auto weight = [](const Core& core) {
        return (core.busy + idle_utilization) * (core.when_busy + least_busy_power);
    };
    Watts idle;
    Watts weights;
    for (const Core* core : pool) {
        idle += core->idle;
        weights += weight(*core);
    }
    for (Core* core : pool) {
        core->power = measured < idle ? core->idle * (measured / idle)
                                      : core->idle + (measured - idle) * (weight(*core) / weights);
    }
}

/// The cores, by what tells their power.
struct Pools {
    PerClock<std::vector<Core*>> measured;
    std::vector<Core*> unmeasured;
};

/// Returns the power of all the devices.
Watts apply_measurements(const Pools& pools, const Timeline& line, std::size_t step, BoardOverhead overhead) {
    Watts total;
    for (const ClockId rail : line.rails.ids()) {
        if (line.rails[rail].power_w.empty()) continue;
        const Watts measured{std::max(line.rails[rail].power_w[step], 0.0)};
        share_among(pools.measured[rail], measured);
        total += measured;
    }
    const std::vector<Core*>& unmeasured = pools.unmeasured;
    const auto is_processor = [](const Core* core) { return core->device->is_processor(); };
    if (!line.board_w.empty() && std::any_of(unmeasured.begin(), unmeasured.end(), is_processor)) {
        const Watts devices = (Watts{line.board_w[step]} - overhead.background) / (1 + overhead.supply_loss);
        share_among(unmeasured, std::max(devices - total, Watts{}));
    }
    for (const Core* core : unmeasured) total += core->power;
    return total;
}

}  // namespace

BoardOverhead board_overhead(const ThermalNetwork& network) {
    BoardOverhead overhead;
    for (const ThermalNode& node : network.nodes) {
        overhead.background += node.background;
        overhead.supply_loss += node.supply_loss;
    }
    return overhead;
}

PerNode<Series> node_temperatures(const Platform& platform, const std::vector<Series>& readings_c, std::size_t steps) {
    PerNode<Series> nodes(platform.thermal.network.nodes.size());
    Series mean(steps, Leakage::reference_temperature.value());
    double count = 0;
    for (std::size_t i = 0; i < readings_c.size(); ++i) {
        Series series = without_gaps(readings_c[i]);
        if (series.empty()) continue;
        const Sensor& sensor = platform.thermal.sensors[i];
        ++count;
        for (std::size_t step = 0; step < steps; ++step) {
            series[step] -= sensor.offset.value();
            mean[step] += (series[step] - mean[step]) / count;
        }
        nodes[sensor.node] = std::move(series);
    }
    for (Series& node : nodes) {
        if (node.empty()) node = mean;
    }
    return nodes;
}

HeatInput heat_input(const Platform& platform, const Timeline& line, const std::vector<Series>& readings_c) {
    const PerNode<ThermalNode>& nodes = platform.thermal.network.nodes;
    const PerNode<Series> temperatures = node_temperatures(platform, readings_c, line.steps());
    const BoardOverhead overhead = board_overhead(platform.thermal.network);
    std::vector<Core> cores = cores_of(platform, line);
    Pools pools{PerClock<std::vector<Core*>>(line.rails.size()), {}};
    for (Core& core : cores) {
        const ClockId rail = core.device->clock;
        (line.rails[rail].power_w.empty() ? pools.unmeasured : pools.measured[rail]).push_back(&core);
    }

    HeatInput input{nodes.size(), std::vector<Watts>(nodes.size() * line.steps())};
    for (std::size_t step = 0; step < line.steps(); ++step) {
        for (Core& core : cores) {
            model_core(core, platform, line, step,
                       core.node ? Celsius{temperatures[*core.node][step]} : Leakage::reference_temperature);
        }
        const Watts devices = apply_measurements(pools, line, step, overhead);
        Watts* row = input.heat.data() + step * nodes.size();
        for (const Core& core : cores) {
            if (core.node) row[core.node->index()] += core.power;
        }
        const Watts expected = overhead.background + overhead.supply_loss * devices;
        const bool is_metered = !line.board_w.empty() && expected > Watts{};
        const double scale = is_metered ? std::max((Watts{line.board_w[step]} - devices) / expected, 0.0) : 1;
        for (const NodeId node : nodes.ids()) {
            row[node.index()] +=
                scale * (nodes[node].background + nodes[node].supply_loss * devices) - nodes[node].background;
        }
    }
    return input;
}

}  // namespace soctwin
