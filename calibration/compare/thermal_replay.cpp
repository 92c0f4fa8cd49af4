#include "calibration/compare/thermal_replay.hpp"

#include <algorithm>
#include <cmath>

#include "calibration/compare/fan_levels.hpp"
#include "platform-models/thermal/modal_solver.hpp"

namespace soctwin {
namespace {

/// A start whose heat was different before the log is as unlikely as this much drift, summed over the sensors.
constexpr double doubt_in_a_change_k2 = 1.0;

void apply_heat(ModalSolver& solver, const ThermalDrive& drive, std::size_t step) {
    const HeatInput& input = drive.input;
    const double at =
        std::clamp(static_cast<double>(step) + drive.lead_steps, 0.0, static_cast<double>(input.steps() - 1));
    const auto earlier = static_cast<std::size_t>(at);
    const double share = at - static_cast<double>(earlier);
    const Watts* first = input.row(earlier);
    const Watts* second = input.row(share > 0 ? earlier + 1 : earlier);
    for (std::size_t node = 0; node < input.nodes; ++node) {
        solver.set_power(node, first[node] + share * (second[node] - first[node]));
    }
}

std::vector<Series> run(ModalSolver solver, const Thermal& thermal, const Series& time_s, std::size_t steps,
                        const ThermalDrive& drive, const std::vector<Celsius>& start) {
    FanFollower fan{thermal};
    solver.set_temperatures(start);
    std::vector<Series> readings(thermal.sensors.size(), Series(steps));
    std::vector<double> present(thermal.sensors.size());
    for (std::size_t step = 0; step < steps; ++step) {
        // Whole microseconds make most steps equal, so the solver keeps its exponentials.
        const Seconds length{step == 0 ? 0 : std::nearbyint((time_s[step] - time_s[step - 1]) * 1e6) / 1e6};
        if (!drive.fan_levels.empty()) solver.set_fan_level(drive.fan_levels[step]);
        apply_heat(solver, drive, step);
        solver.advance(length);
        for (std::size_t i = 0; i < present.size(); ++i) {
            const Sensor& sensor = thermal.sensors[i];
            const double exact = (solver.temperature(sensor.node) + sensor.offset).value();
            const double kept = step > 0 && sensor.lag > Seconds{} ? std::exp(-(length / sensor.lag)) : 0;
            readings[i][step] = present[i] = exact + kept * (present[i] - exact);
        }
        if (drive.fan_levels.empty() && fan.has_trips()) {
            solver.set_fan_level(fan.observe(Seconds{time_s[step]}, present));
        }
    }
    return readings;
}

/// How much of `wanted` - `base` goes with `other` - `base`, as sums for a regression.
struct Overlap {
    double along = 0;
    double length = 0;
};

/// With `drift_only`, each sensor's mean is taken out first, so that an error in its offset has no say.
Overlap overlap(const std::vector<Series>& wanted, const std::vector<Series>& base, const std::vector<Series>& other,
                bool drift_only) {
    Overlap total;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        Series miss;
        Series effect;
        for (std::size_t step = 0; step < std::min(base[i].size(), wanted[i].size()); ++step) {
            if (std::isnan(wanted[i][step])) continue;
            miss.push_back(wanted[i][step] - base[i][step]);
            effect.push_back(other[i][step] - base[i][step]);
        }
        const double centre = drift_only ? mean_of(effect) : 0;
        for (std::size_t k = 0; k < miss.size(); ++k) {
            total.along += miss[k] * (effect[k] - centre) / static_cast<double>(miss.size());
            total.length += std::pow(effect[k] - centre, 2) / static_cast<double>(miss.size());
        }
    }
    return total;
}

std::size_t first_fan_level(const Thermal& thermal, const Timeline& line, const ThermalDrive& drive) {
    if (!drive.fan_levels.empty()) return drive.fan_levels.front();
    std::vector<double> first;
    for (const Series& readings : line.readings_c) first.push_back(readings.empty() ? NAN : readings.front());
    return FanFollower{thermal}.observe({}, first);
}

/// Nearly the network's slowest mode, scaled to a largest value of 1: the rise from heat in proportion to capacity.
Series slowest_shape(ModalSolver solver, const ThermalNetwork& network, const std::vector<Celsius>& unheated) {
    for (std::size_t node = 0; node < solver.size(); ++node) {
        solver.set_power(node, network.nodes[node].capacitance * Kelvin{1} / Seconds{1});
    }
    solver.settle();
    Series shape;
    double largest = 0;
    for (std::size_t node = 0; node < solver.size(); ++node) {
        largest = std::max(largest, shape.emplace_back((solver.temperature(node) - unheated[node]).value()));
    }
    for (double& value : shape) value /= largest;
    return shape;
}

std::vector<Celsius> shifted(std::vector<Celsius> nodes, const Series& shape, Kelvin offset) {
    for (std::size_t node = 0; node < nodes.size(); ++node) nodes[node] = nodes[node] + shape[node] * offset;
    return nodes;
}

}  // namespace

ThermalStart find_start(const Thermal& thermal, const Timeline& line, const ThermalDrive& drive, Celsius ambient,
                        Seconds window) {
    const std::size_t steps = line.steps_within(window);
    ModalSolver solver{thermal.network, ambient, first_fan_level(thermal, line, drive)};
    solver.settle();
    const std::vector<Celsius> unheated = solver.temperatures();
    for (std::size_t node = 0; node < solver.size(); ++node) {
        Watts sum;
        for (std::size_t step = 0; step < steps; ++step) sum += drive.input.row(step)[node];
        solver.set_power(node, sum / static_cast<double>(steps));
    }
    solver.settle();
    const std::vector<Celsius> steady = solver.temperatures();

    const auto readings_from = [&](const std::vector<Celsius>& nodes) {
        return run(solver, thermal, line.time_s, steps, drive, nodes);
    };
    const Overlap drift = overlap(line.readings_c, readings_from(steady), readings_from(unheated), true);
    const double unheated_share = std::min(drift.along / (drift.length + doubt_in_a_change_k2), 1.0);
    ThermalStart start{ambient, steady};
    for (std::size_t node = 0; node < steady.size(); ++node) {
        start.nodes[node] = steady[node] + unheated_share * (unheated[node] - steady[node]);
    }
    const Series shape = slowest_shape(solver, thermal.network, unheated);
    const Overlap level = overlap(line.readings_c, readings_from(start.nodes),
                                  readings_from(shifted(start.nodes, shape, Kelvin{1})), false);
    const Kelvin offset{level.length > 0 ? level.along / level.length : 0};
    start.nodes = shifted(start.nodes, shape, offset);

    // Heat that the offset cannot take from the board without chilling it was never there.
    const auto mean_rise = [&](const std::vector<Celsius>& nodes) {
        Kelvin sum;
        for (const Sensor& sensor : thermal.sensors) sum += nodes[sensor.node] - ambient;
        return sum / static_cast<double>(std::max<std::size_t>(thermal.sensors.size(), 1));
    };
    const Kelvin rise = mean_rise(start.nodes);
    const Kelvin chill =
        start.nodes.empty() ? Kelvin{} : ambient - *std::min_element(start.nodes.begin(), start.nodes.end());
    if (chill <= Kelvin{}) return start;
    start.ambient = std::min(ambient, ambient + rise);
    const double kept = rise > Kelvin{} ? rise / (rise + chill) : 0;
    for (Celsius& node : start.nodes) node = start.ambient + kept * (node + chill - ambient);
    return start;
}

std::vector<Series> predict_readings(const Thermal& thermal, const Series& time_s, const ThermalDrive& drive,
                                     const ThermalStart& start) {
    return run(ModalSolver{thermal.network, start.ambient, thermal.fan_level}, thermal, time_s, time_s.size(), drive,
               start.nodes);
}

}  // namespace soctwin
