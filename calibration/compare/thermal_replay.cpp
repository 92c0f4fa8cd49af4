#include "calibration/compare/thermal_replay.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "calibration/compare/fan_levels.hpp"
#include "platform-models/thermal/modal_solver.hpp"
#include "platform-models/thermal/sensor_model.hpp"

namespace soctwin {
namespace {

/// A ridge term, in K² summed over the sensors. It favours a start in which the heat before the log was the same as
/// at its beginning, unless the first readings clearly drift.
constexpr double start_ridge_k2 = 1.0;

/// Heat that grows or shrinks by this factor is another load, and not the meter's noise.
constexpr double change_of_load = 1.3;

void apply_heat(ModalSolver& solver, const ThermalDrive& drive, std::size_t step) {
    const HeatInput& input = drive.input;
    const double at =
        std::clamp(static_cast<double>(step) + drive.lead_steps, 0.0, static_cast<double>(input.steps() - 1));
    const auto earlier = static_cast<std::size_t>(at);
    const double share = at - static_cast<double>(earlier);
    const Watts* first = input.row(earlier);
    const Watts* second = input.row(share > 0 ? earlier + 1 : earlier);
    for (std::size_t node = 0; node < input.nodes; ++node) {
        solver.set_power(NodeId{node}, first[node] + share * (second[node] - first[node]));
    }
}

/// The sensors, with their offset and lag but without their rounding.
class SensorBank {
public:
    SensorBank(const std::vector<Sensor>& sensors, const ModalSolver& solver) : sensors_{sensors} {
        for (const Sensor& sensor : sensors) {
            const SensorModel& model = models_.emplace_back(sensor, solver.temperature(sensor.node));
            readings_c_.push_back(model.unrounded_reading().value());
        }
    }

    const Series& readings_c() const { return readings_c_; }

    /// Each sensor is read at the end.
    void advance(ModalSolver& solver, double length_s) {
        follow(solver, length_s);
        for (std::size_t i = 0; i < models_.size(); ++i) read(i);
    }

    /// Each sensor is read as the simulator reads it: at the last multiple of its period before `to_s`.
    void advance_in_periods(ModalSolver& solver, double from_s, double to_s) {
        constexpr double rounding = 1e-6;
        std::vector<std::pair<double, std::size_t>> reads;
        for (std::size_t i = 0; i < sensors_.size(); ++i) {
            const double period_s = sensors_[i].period.value();
            const double read_s = (std::ceil(to_s / period_s - rounding) - 1) * period_s;
            if (read_s > from_s - rounding * period_s) reads.emplace_back(std::max(read_s, from_s), i);
        }
        std::sort(reads.begin(), reads.end());
        for (const auto& [read_s, sensor] : reads) {
            follow(solver, read_s - std::exchange(from_s, read_s));
            read(sensor);
        }
        follow(solver, to_s - from_s);
    }

private:
    void read(std::size_t sensor) { readings_c_[sensor] = models_[sensor].unrounded_reading().value(); }

    void follow(ModalSolver& solver, double length_s) {
        // Whole microseconds make most steps equal, so the solver keeps its exponentials.
        const Seconds length{std::nearbyint(length_s * 1e6) / 1e6};
        if (length <= Seconds{}) return;
        solver.advance(length);
        for (std::size_t i = 0; i < models_.size(); ++i)
            models_[i].observe(solver.temperature(sensors_[i].node), length);
    }

    const std::vector<Sensor>& sensors_;
    std::vector<SensorModel> models_;
    Series readings_c_;
};

std::vector<Series> run(ModalSolver solver, const Thermal& thermal, const Timeline& line, std::size_t steps,
                        const ThermalDrive& drive, const PerNode<Celsius>& start) {
    const Series& time_s = line.time_s;
    FanFollower fan{thermal};
    solver.set_temperatures(start);
    SensorBank sensors{thermal.sensors, solver};
    std::vector<Series> readings(thermal.sensors.size(), Series(steps));
    for (std::size_t step = 0; step < steps; ++step) {
        if (!drive.fan_levels.empty()) solver.set_fan_level(drive.fan_levels[step]);
        apply_heat(solver, drive, step);
        if (step > 0 && line.is_simulated) {
            sensors.advance_in_periods(solver, time_s[step - 1], time_s[step]);
        } else if (step > 0) {
            sensors.advance(solver, time_s[step] - time_s[step - 1]);
        }
        for (std::size_t i = 0; i < readings.size(); ++i) readings[i][step] = sensors.readings_c()[i];
        if (drive.fan_levels.empty() && fan.has_trips()) {
            solver.set_fan_level(fan.observe(Seconds{time_s[step]}, sensors.readings_c()));
        }
    }
    return readings;
}

/// How many of the first `steps` have about the heat of the very first. What came before the log was most likely
/// like them, and not like a load that began after it.
std::size_t steps_before_a_change(const HeatInput& input, std::size_t steps) {
    const auto total = [&](std::size_t step) {
        return std::accumulate(input.row(step), input.row(step) + input.nodes, Watts{});
    };
    std::size_t count = 1;
    while (count < steps && total(count) <= change_of_load * total(0) && total(0) <= change_of_load * total(count))
        ++count;
    return count;
}

/// The sums for a regression of `wanted` - `base` on `other` - `base`. Its slope is along / length.
struct Projection {
    double along = 0;
    double length = 0;
};

/// With `drift_only`, each sensor's mean is taken out first, so that an error in its offset has no effect.
Projection project(const std::vector<Series>& wanted, const std::vector<Series>& base, const std::vector<Series>& other,
                   bool drift_only) {
    Projection total;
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
PerNode<double> slowest_shape(ModalSolver solver, const ThermalNetwork& network, const PerNode<Celsius>& unheated) {
    for (const NodeId node : network.nodes.ids()) {
        solver.set_power(node, network.nodes[node].capacitance * Kelvin{1} / Seconds{1});
    }
    solver.settle();
    PerNode<double> shape(solver.size());
    double largest = 0;
    for (const NodeId node : network.nodes.ids()) {
        shape[node] = (solver.temperature(node) - unheated[node]).value();
        largest = std::max(largest, shape[node]);
    }
    for (double& value : shape) value /= largest;
    return shape;
}

PerNode<Celsius> shifted(PerNode<Celsius> nodes, const PerNode<double>& shape, Kelvin offset) {
    for (const NodeId node : nodes.ids()) nodes[node] = nodes[node] + shape[node] * offset;
    return nodes;
}

}  // namespace

ThermalStart find_start(const Thermal& thermal, const Timeline& line, const ThermalDrive& drive, Celsius ambient,
                        Seconds window) {
    if (line.start.kind != StartState::Kind::idle) {
        const Celsius stated = line.start.kind == StartState::Kind::uniform ? line.start.temperature : ambient;
        return {ambient, PerNode<Celsius>(thermal.network.nodes.size(), stated)};
    }
    const std::size_t steps = line.steps_within(window);
    // A simulated trace's first sample is the power before the run, whatever follows.
    const std::size_t earlier = line.is_simulated ? 1 : steps_before_a_change(drive.input, steps);
    ModalSolver solver{thermal.network, ambient, first_fan_level(thermal, line, drive)};
    solver.settle();
    const PerNode<Celsius> unheated = solver.temperatures();
    for (const NodeId node : unheated.ids()) {
        Watts sum;
        for (std::size_t step = 0; step < earlier; ++step) sum += drive.input.at(step, node);
        solver.set_power(node, sum / static_cast<double>(earlier));
    }
    solver.settle();
    const PerNode<Celsius> steady = solver.temperatures();

    const auto readings_from = [&](const PerNode<Celsius>& nodes) {
        return run(solver, thermal, line, steps, drive, nodes);
    };
    const Projection drift = project(line.readings_c, readings_from(steady), readings_from(unheated), true);
    const double unheated_share = std::min(drift.along / (drift.length + start_ridge_k2), 1.0);
    ThermalStart start{ambient, steady};
    for (const NodeId node : steady.ids()) {
        start.nodes[node] = steady[node] + unheated_share * (unheated[node] - steady[node]);
    }
    const PerNode<double> shape = slowest_shape(solver, thermal.network, unheated);
    const Projection level = project(line.readings_c, readings_from(start.nodes),
                                     readings_from(shifted(start.nodes, shape, Kelvin{1})), false);
    const Kelvin offset{level.length > 0 ? level.along / level.length : 0};
    start.nodes = shifted(start.nodes, shape, offset);

    // No node may start below the air. If the offset put one there, the rise above the air is scaled down instead.
    const auto mean_rise = [&](const PerNode<Celsius>& nodes) {
        Kelvin sum;
        for (const Sensor& sensor : thermal.sensors) sum += nodes[sensor.node] - ambient;
        return sum / static_cast<double>(std::max<std::size_t>(thermal.sensors.size(), 1));
    };
    const Kelvin rise = mean_rise(start.nodes);
    const Kelvin below_ambient =
        start.nodes.empty() ? Kelvin{} : ambient - *std::min_element(start.nodes.begin(), start.nodes.end());
    if (below_ambient <= Kelvin{}) return start;
    start.ambient = std::min(ambient, ambient + rise);
    const double kept = rise > Kelvin{} ? rise / (rise + below_ambient) : 0;
    for (Celsius& node : start.nodes) node = start.ambient + kept * (node + below_ambient - ambient);
    return start;
}

ThermalStart state_after(const Thermal& thermal, const Timeline& line, const ThermalDrive& drive,
                         const ThermalStart& start, Seconds time) {
    ModalSolver solver{thermal.network, start.ambient, first_fan_level(thermal, line, drive)};
    solver.set_temperatures(start.nodes);
    for (std::size_t step = 1; step < line.steps_within(time); ++step) {
        if (!drive.fan_levels.empty()) solver.set_fan_level(drive.fan_levels[step]);
        apply_heat(solver, drive, step);
        solver.advance(Seconds{line.time_s[step] - line.time_s[step - 1]});
    }
    return {start.ambient, solver.temperatures()};
}

std::vector<Series> predict_readings(const Thermal& thermal, const Timeline& line, const ThermalDrive& drive,
                                     const ThermalStart& start) {
    return run(ModalSolver{thermal.network, start.ambient, thermal.fan_level}, thermal, line, line.steps(), drive,
               start.nodes);
}

}  // namespace soctwin
