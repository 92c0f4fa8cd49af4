#include "platform-models/systemc/soc.hpp"

#include <set>

namespace soctwin {
namespace {

template <typename Module, typename... Settings>
Module& add(std::vector<std::unique_ptr<Module>>& modules, const std::string& name, Settings&&... settings) {
    return *modules.emplace_back(std::make_unique<Module>(name.c_str(), std::forward<Settings>(settings)...));
}

bool follows_load(const Conditions& conditions, std::size_t clock) {
    return clock < conditions.governors.size() && conditions.governors[clock];
}

/// A governor that follows the load has been idle before the run.
std::size_t first_point(const Conditions& conditions, std::size_t clock) {
    return follows_load(conditions, clock) ? 0 : conditions.requested_points[clock];
}

std::size_t idle_point(const Conditions& conditions, std::size_t clock) {
    const bool is_given = clock < conditions.idle_points.size() && conditions.idle_points[clock];
    return is_given ? *conditions.idle_points[clock] : first_point(conditions, clock);
}

}  // namespace

Soc::Soc(const Platform& platform, const Conditions& conditions)
    : platform_{platform},
      thermal_{"thermal", platform, conditions.environment.ambient, kernel_},
      bus_{"bus", platform, first_point(conditions, platform.memory().clock)} {
    add_devices(conditions);

    const std::vector<Celsius> start = start_temperatures(conditions);
    thermal_.set_temperatures(start);
    Ticker& leakage_steps = ticker(platform.thermal.leakage_step);
    leakage_steps.listeners.bind(thermal_);
    for (std::size_t device = 0; device < meters_.size(); ++device) {
        thermal_.set_heat(device, meter(device).power_at(start));
        leakage_steps.listeners.bind(meter(device));
    }

    for (const Sensor& described : platform.thermal.sensors) {
        SensorModule& added = add(sensors_, "sensor_" + described.name, described, start[described.node]);
        added.heat.bind(thermal_);
        ticker(described.period).listeners.bind(added);
    }
    add_governors(conditions.throttle);
    for (std::size_t i = 0; i < clocks_.size(); ++i) {
        if (follows_load(conditions, i)) add_frequency_governor(i, conditions);
    }
}

void Soc::add_devices(const Conditions& conditions) {
    for (std::size_t i = 0; i < platform_.clocks.size(); ++i) {
        add(clocks_, "clock_" + platform_.clocks[i].name, platform_.clocks[i], first_point(conditions, i));
    }
    for (std::size_t i = 0; i < platform_.devices.size(); ++i) {
        const Device& device = platform_.devices[i];
        ClockDomain& domain = clock(device.clock);
        PowerMeter& power =
            add(meters_, "power_" + device.name, platform_, i, domain.state().point, conditions.environment.ambient);
        power.heat.bind(thermal_);
        domain.listeners.bind(power);
        if (device.kind == DeviceKind::memory) {
            bus_.power.bind(power);
            domain.listeners.bind(bus_);
            continue;
        }
        Processor& added = add(processors_, "processor_" + device.name, platform_, i, domain.state(), kernel_);
        added.bus.bind(bus_);
        added.power.bind(power);
        bus_.clients.bind(added);
        domain.listeners.bind(added);
    }
}

std::vector<Celsius> Soc::start_temperatures(const Conditions& conditions) {
    if (!conditions.start_temperatures.empty()) return conditions.start_temperatures;
    const Environment& environment = conditions.environment;
    if (environment.start.kind == StartState::Kind::idle) return idle_equilibrium(conditions);
    const bool is_given = environment.start.kind == StartState::Kind::uniform;
    std::vector<Celsius> nodes(platform_.thermal.network.nodes.size(),
                               is_given ? environment.start.temperature : environment.ambient);
    return nodes;
}

std::vector<Celsius> Soc::idle_equilibrium(const Conditions& conditions) {
    // From below, heat and leakage rise together to the coolest equilibrium, if there is one.
    constexpr int most_rounds = 10'000;
    std::vector<Celsius> nodes(platform_.thermal.network.nodes.size(), conditions.environment.ambient);
    for (int round = 0; round < most_rounds; ++round) {
        for (std::size_t device = 0; device < meters_.size(); ++device) {
            thermal_.set_heat(device,
                              meter(device).power_at(nodes, idle_point(conditions, platform_.devices[device].clock)));
        }
        const std::vector<Celsius> next = thermal_.settle();
        Kelvin rise;
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            if (!(next[node] <= platform_.thermal.runaway)) {
                kernel_.stop(Outcome::runaway, "thermal runaway: node '" + platform_.thermal.network.nodes[node].name +
                                                   "' has no equilibrium even at idle");
                return nodes;
            }
            rise = std::max(rise, next[node] - nodes[node]);
        }
        nodes = next;
        if (rise < Kelvin{1e-9}) break;
    }
    return nodes;
}

void Soc::add_governors(bool throttle) {
    const Thermal& thermal = platform_.thermal;
    for (std::size_t i = 0; i < thermal.zones.size(); ++i) {
        ThermalGovernor& governor = add(governors_, "zone_" + thermal.zones[i].name, platform_, i, throttle, kernel_);
        std::set<Seconds> periods;
        for (const std::size_t index : std::set(thermal.zones[i].sensors.begin(), thermal.zones[i].sensors.end())) {
            governor.sensors.bind(sensor(index));
            periods.insert(thermal.sensors[index].period);
        }
        for (const Seconds period : periods) ticker(period).listeners.bind(governor);
        for (const auto& domain : clocks_) governor.coolers.bind(*domain);
        governor.coolers.bind(thermal_);
        for (std::size_t device = 0; device < platform_.devices.size(); ++device)
            governor.loads.bind(load_meter(device));
    }
}

void Soc::add_frequency_governor(std::size_t index, const Conditions& conditions) {
    const Clock& described = platform_.clocks[index];
    FrequencyGovernor& governor = add(frequency_governors_, "governor_" + described.name, conditions.governors[index](),
                                      described, clock(index), conditions.requested_points[index], kernel_);
    for (std::size_t device = 0; device < platform_.devices.size(); ++device) {
        if (platform_.devices[device].clock != index) continue;
        governor.loads.bind(load_meter(device));
        if (governor.policy().follows_tasks()) processor(device).watchers.bind(governor);
    }
    for (const auto& each : sensors_) governor.sensors.bind(*each);
    ticker(governor.policy().period()).listeners.bind(governor);
}

LoadMeter& Soc::load_meter(std::size_t device) {
    if (device < processors_.size()) return processor(device);
    return bus_;
}

Ticker& Soc::ticker(Seconds period) {
    std::unique_ptr<Ticker>& slot = tickers_[period];
    if (!slot) slot = std::make_unique<Ticker>(("ticker_" + std::to_string(tickers_.size())).c_str(), period, kernel_);
    return *slot;
}

Joules Soc::rail_energy(std::size_t clock) const {
    Joules energy;
    for (std::size_t device = 0; device < meters_.size(); ++device) {
        if (platform_.devices[device].clock == clock) energy += meters_[device]->energy();
    }
    return energy;
}

}  // namespace soctwin
