#include "calibration/fit/power_samples.hpp"

#include <set>

#include "calibration/compare/fan_levels.hpp"
#include "calibration/compare/heat_input.hpp"
#include "calibration/compare/thermal_replay.hpp"

namespace soctwin {
namespace {

std::optional<Watts> positive_power(const Series& power_w, std::size_t step) {
    return !power_w.empty() && power_w[step] > 0 ? std::optional{Watts{power_w[step]}} : std::nullopt;
}

RailSample sample_rail(const Platform& platform, const Timeline& line, const PerNode<Series>& nodes_c, ClockId clock,
                       std::size_t step) {
    const RailTimeline& rail = line.rails[clock];
    const Device& owner = owner_of(platform, clock);
    RailSample sample;
    sample.point = {platform.clocks[clock].points[rail.point[step]].frequency, Volts{rail.voltage_v[step]}};
    Series cores_c;
    for (const NodeId node : owner.heats) cores_c.push_back(nodes_c[node][step]);
    sample.temperature = cores_c.empty() ? Leakage::reference_temperature : Celsius{mean_of(cores_c)};
    if (!rail.busy_cores.empty()) sample.busy_cores = rail.busy_cores[step];
    if (&owner == &platform.devices[platform.main_memory()] && !line.traffic_bytes_per_s.empty()) {
        sample.traffic = BytesPerSecond{line.traffic_bytes_per_s[step]};
    }
    sample.power = positive_power(rail.power_w, step);
    const std::size_t next = std::min(step + 1, line.steps() - 1);
    sample.is_steady = rail.point[step - 1] == rail.point[step] && rail.point[next] == rail.point[step];
    return sample;
}

}  // namespace

bool is_stalled_experiment(const std::string& experiment) { return experiment == "latency" || experiment == "stream"; }

bool is_reference_experiment(const std::string& experiment) {
    return is_stalled_experiment(experiment) || experiment == "arithmetic" || experiment == "toggle" ||
           experiment == "heat" || experiment == "idle";
}

bool has_known_activity(const std::string& experiment) {
    return experiment == "heat" || experiment == "arithmetic" || experiment == "idle";
}

PerNode<Series> modelled_node_temperatures(const Platform& platform, const Timeline& line) {
    PerNode<Series> nodes_c = node_temperatures(platform, line.readings_c, line.steps());
    if (!line.has_readings()) return nodes_c;
    const ThermalDrive drive{heat_input(platform, line, line.readings_c), likely_fan_levels(platform.thermal, line)};
    const ThermalStart start = find_start(platform.thermal, line, drive, platform.environment.ambient);
    // A sensor on every node, after the real ones, shows what the network makes of it.
    Thermal watched = platform.thermal;
    for (const NodeId node : nodes_c.ids()) watched.sensors.emplace_back().node = node;
    const std::vector<Series> predicted = predict_readings(watched, line, drive, start);
    std::vector<Series> at_sensors(line.readings_c.size());
    for (std::size_t i = 0; i < at_sensors.size(); ++i) {
        if (!line.readings_c[i].empty()) at_sensors[i] = predicted[i];
    }
    const PerNode<Series> seen_c = node_temperatures(platform, at_sensors, line.steps());
    for (const NodeId node : nodes_c.ids()) {
        for (std::size_t step = 0; step < line.steps(); ++step)
            nodes_c[node][step] += predicted[at_sensors.size() + node.index()][step] - seen_c[node][step];
    }
    return nodes_c;
}

bool has_unwatched_leakage(const Platform& platform, const Timeline& line) {
    std::set<NodeId> watched;
    for (std::size_t i = 0; i < line.readings_c.size(); ++i) {
        if (!line.readings_c[i].empty()) watched.insert(platform.thermal.sensors[i].node);
    }
    return std::any_of(platform.devices.begin(), platform.devices.end(), [&](const Device& device) {
        const RailTimeline& rail = line.rails[device.clock];
        return !watched.empty() && device.power.leakage.power > Watts{} && !rail.power_w.empty() &&
               !rail.busy_cores.empty() && !device.heats.empty() && watched.count(device.heats.front()) == 0;
    });
}

PowerRun power_run_of(const Platform& platform, const Timeline& line, const PerNode<Series>& nodes_c,
                      const std::string& experiment, std::size_t most) {
    PowerRun run{{}, is_reference_experiment(experiment)};
    for (std::size_t step = 1; step < line.steps(); step += line.steps() / most + 1) {
        PowerSample& sample = run.samples.emplace_back();
        for (const ClockId clock : platform.clocks.ids()) {
            sample.rails.add(sample_rail(platform, line, nodes_c, clock, step));
            sample.rails[clock].executing = is_stalled_experiment(experiment) ? 0 : 1;
        }
        sample.board = positive_power(line.board_w, step);
    }
    return run;
}

}  // namespace soctwin
