#include "calibration/fit/power_samples.hpp"

#include "calibration/compare/heat_input.hpp"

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

PowerRun power_run_of(const Platform& platform, const Timeline& line, const std::string& experiment, std::size_t most) {
    PowerRun run{{}, is_reference_experiment(experiment)};
    const PerNode<Series> nodes_c = node_temperatures(platform, line.readings_c, line.steps());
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
