#include "sim/optimize/heat_forecast.hpp"

#include <algorithm>
#include <cmath>

#include "platform-models/thermal/modal_solver.hpp"
#include "platform-models/thermal/node_heat.hpp"

namespace soctwin {
namespace {

/// Each tabulated time is twice the one before.
constexpr double first_time_s = 1e-3;
constexpr std::size_t tabulated_times = 32;

std::vector<double> read_probes(const Platform& platform, const ModalSolver& solver, Celsius ambient) {
    std::vector<double> probes_c;
    for (const Device& device : platform.devices) {
        double sum_c = 0;
        for (const NodeId node : device.heats) sum_c += solver.temperature(node).value();
        probes_c.push_back(device.heats.empty() ? ambient.value() : sum_c / static_cast<double>(device.heats.size()));
    }
    for (const Sensor& sensor : platform.thermal.sensors)
        probes_c.push_back((solver.temperature(sensor.node) + sensor.offset).value());
    return probes_c;
}

std::vector<std::vector<double>> tabulate(const Platform& platform, ModalSolver solver, Celsius ambient) {
    std::vector<std::vector<double>> table;
    for (std::size_t row = 0; row < tabulated_times; ++row) {
        solver.advance(Seconds{std::ldexp(first_time_s, static_cast<int>(std::max<std::size_t>(row, 1)) - 1)});
        table.push_back(read_probes(platform, solver, ambient));
    }
    return table;
}

ModalSolver with_one_watt(ModalSolver solver, const ThermalNetwork& network, const Device& device) {
    NodeHeat heat{network};
    heat.spread(device.heats, Watts{1});
    heat.pass_to(solver);
    return solver;
}

double first_cap_c(const Thermal& thermal, bool throttles) {
    double lowest_c = thermal.runaway.value();
    for (const ThermalZone& zone : thermal.zones) {
        for (const Trip& trip : zone.trips) {
            const auto caps = [](const CoolingAction& action) { return action.clock.has_value(); };
            if (throttles && std::any_of(trip.actions.begin(), trip.actions.end(), caps)) {
                lowest_c = std::min(lowest_c, trip.temperature.value());
            }
        }
    }
    return lowest_c;
}

}  // namespace

HeatForecast::HeatForecast(const Platform& platform, const Conditions& conditions)
    : devices_{platform.devices.size()},
      starts_idle_{conditions.environment.start.kind == StartState::Kind::idle},
      ceiling_c_{first_cap_c(platform.thermal, conditions.throttle)} {
    const Environment& environment = conditions.environment;
    ModalSolver solver{platform.thermal.network, environment.ambient, platform.thermal.fan_level};
    if (starts_idle_) solver.settle();
    if (environment.start.kind == StartState::Kind::uniform) {
        solver.set_temperatures(PerNode<Celsius>(solver.size(), environment.start.temperature));
    }
    unpowered_c_ = tabulate(platform, solver, environment.ambient);
    for (const Device& device : platform.devices) {
        auto table = tabulate(platform, with_one_watt(solver, platform.thermal.network, device), environment.ambient);
        for (std::size_t row = 0; row < table.size(); ++row) {
            for (std::size_t probe = 0; probe < table[row].size(); ++probe)
                table[row][probe] -= unpowered_c_[row][probe];
        }
        kelvin_per_watt_.push_back(std::move(table));
    }
}

const std::vector<double>& HeatForecast::devices_at(double time_s, const std::vector<double>& idle_w,
                                                    const std::vector<double>& mean_w) {
    read(0, devices_, time_s, idle_w, mean_w);
    return probes_c_;
}

double HeatForecast::hottest_sensor_at(double time_s, const std::vector<double>& idle_w,
                                       const std::vector<double>& mean_w) {
    read(devices_, unpowered_c_.front().size(), time_s, idle_w, mean_w);
    return probes_c_.empty() ? NAN : *std::max_element(probes_c_.begin(), probes_c_.end());
}

void HeatForecast::read(std::size_t first, std::size_t end, double time_s, const std::vector<double>& idle_w,
                        const std::vector<double>& mean_w) {
    const double position = std::min(std::log2(std::max(1.0, time_s / first_time_s)), tabulated_times - 1.0);
    const auto row = std::min(static_cast<std::size_t>(position), tabulated_times - 2);
    const double along = position - static_cast<double>(row);
    const auto look_up = [&](const auto& table, std::size_t probe) {
        return table[row][probe] + along * (table[row + 1][probe] - table[row][probe]);
    };
    probes_c_.clear();
    for (std::size_t probe = first; probe < end; ++probe) {
        double sum_c = look_up(unpowered_c_, probe);
        for (std::size_t device = 0; device < devices_; ++device) {
            const double before_w = starts_idle_ ? idle_w[device] : 0;
            const auto& response = kelvin_per_watt_[device];
            sum_c += before_w * response.back()[probe] + (mean_w[device] - before_w) * look_up(response, probe);
        }
        probes_c_.push_back(std::min(sum_c, ceiling_c_));
    }
}

}  // namespace soctwin
