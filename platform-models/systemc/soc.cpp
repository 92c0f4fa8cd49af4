#include "platform-models/systemc/soc.hpp"

#include "platform-models/memory/memory_system.hpp"
#include "platform-models/thermal/start_state.hpp"

namespace soctwin {
namespace {

template <typename Module, typename... Settings>
std::unique_ptr<Module> make(const std::string& name, Settings&&... settings) {
    return std::make_unique<Module>(name.c_str(), std::forward<Settings>(settings)...);
}

}  // namespace

Soc::Soc(const sc_core::sc_module_name& name, const Platform& platform, const Conditions& conditions)
    : sc_module{name}, platform_{platform}, devices_(platform.devices.size()), governors_(platform.clocks.size()) {
    add_thermal_network(conditions);
    add_devices(conditions);
    connect_heat();
    for (const ThermalZone& zone : platform.thermal.zones) add_zone(zone, conditions.throttle);
    for (const ClockId id : clocks_.ids()) {
        if (conditions.governors[id]) add_frequency_governor(id, conditions);
    }
    if (conditions.scheduling) add_scheduler(*conditions.scheduling);
}

void Soc::add_thermal_network(const Conditions& conditions) {
    const Thermal& thermal = platform_.thermal;
    ModalSolver solver{thermal.network, conditions.environment.ambient, thermal.fan_level};
    const StartTemperatures start = start_temperatures(platform_, conditions, solver);
    if (start.runaway_node) {
        monitor_.stop(Outcome::runaway, "thermal runaway: node '" + thermal.network.nodes[*start.runaway_node].name +
                                            "' has no equilibrium even at idle");
    }
    solver.set_temperatures(start.nodes);
    thermal_.emplace("thermal", thermal, LeakyNetwork{thermal, std::move(solver), conditions.environment.ambient})
        .run.bind(monitor_);
    monitor_.put_first(*thermal_);
}

void Soc::add_devices(const Conditions& conditions) {
    for (const ClockId id : platform_.clocks.ids()) {
        const Clock& described = platform_.clocks[id];
        clocks_.add(make<ClockDomain>("clock_" + described.name, described, conditions.first_point(id)));
    }
    const auto add = [&](DeviceId id, auto of_its_kind) {
        const Device& described = platform_.devices[id];
        devices_[id] = make<DeviceModule>("device_" + described.name, described, platform_.clock_of(id),
                                          clock(described.clock).state(), std::move(of_its_kind));
        clock(described.clock).listeners.bind(*devices_[id]);
    };
    for (const DeviceId id : platform_.processors) {
        add(id, conditions.scheduling && platform_.devices[id].kind() == DeviceKind::cpu);
        processor(id).run.bind(monitor_);
    }
    for (const MemoryId memory : platform_.memories.ids()) {
        add(platform_.memories[memory], dram_model_of(platform_, memory));
        std::size_t master = 0;
        for (const DeviceId id : platform_.processors_on(memory)) {
            DramBus::Socket& socket = bus(memory).socket(master++);
            processor(id).bus.bind(socket);
            socket.client.bind(processor(id));
        }
    }
}

void Soc::add_scheduler(const CpuScheduling& scheduling) {
    PerDevice<ClusterCores*> clusters;
    for (const auto& each : devices_) clusters.add(each->cores ? &*each->cores : nullptr);
    scheduler_ = make<CpuScheduler>("scheduler", platform_, scheduling, clusters);
    scheduler_->control.bind(monitor_);
    for (const DeviceId id : cpu_clusters(platform_)) {
        const ProcessorModel& model = platform_.devices[id].processor();
        DramBus::Socket& socket = bus(model.attached_to).add_master({model.bus_priority, model.bus_weight});
        clusters[id]->bus.bind(socket);
        socket.client.bind(*clusters[id]);
        clusters[id]->scheduler.bind(*scheduler_);
    }
    for (ScheduledClock& scheduled : scheduler_->clocks) {
        scheduled.clock.bind(clock(scheduled.id()));
        clock(scheduled.id()).cap_watchers.bind(*scheduler_);
        if (governors_[scheduled.id()]) scheduled.governor.bind(*governors_[scheduled.id()]);
    }
}

void Soc::connect_heat() {
    for (const DeviceId id : devices_.ids()) {
        PowerMeter& meter = device(id).meter;
        HeatReceiver& input = thermal_->add_input(meter.nodes(), platform_.devices[id].power);
        meter.heat.bind(input);
        input.set_draws(meter.draws());
    }
}

void Soc::add_zone(const ThermalZone& zone, bool throttles) {
    ThermalGovernor& governor = *zones_.emplace_back(
        make<ThermalGovernor>("zone_" + zone.name, zone, make_thermal_policy(zone, platform_), throttles));
    governor.run.bind(monitor_);
    thermal_->add_zone(governor);
    for (ThermalGovernor::Cooler& cooler : governor.coolers) {
        if (!cooler.clock) {
            cooler.device.bind(*thermal_);
            continue;
        }
        cooler.device.bind(clock(*cooler.clock));
        for (const DeviceId id : platform_.devices_on(*cooler.clock)) cooler.loads.bind(device(id).load());
    }
}

void Soc::add_frequency_governor(ClockId id, const Conditions& conditions) {
    const Clock& described = platform_.clocks[id];
    governors_[id] = make<FrequencyGovernor>("governor_" + described.name, conditions.governors[id](), described.points,
                                             conditions.requested_points[id]);
    FrequencyGovernor& governor = *governors_[id];
    governor.clock.bind(clock(id));
    governor.run.bind(monitor_);
    if (governor.policy().follows_tasks() && conditions.scheduling) return governor.leave_to_scheduler();
    for (const DeviceId clocked : platform_.devices_on(id)) {
        governor.loads.bind(device(clocked).load());
        if (governor.policy().follows_tasks()) processor(clocked).watchers.bind(governor);
    }
    for (std::size_t index = 0; index < platform_.thermal.sensors.size(); ++index) governor.sensors.bind(sensor(index));
    ticker(governor.policy().period()).listeners.bind(governor);
}

Ticker& Soc::ticker(Seconds period) {
    std::unique_ptr<Ticker>& slot = tickers_[period];
    if (!slot) {
        slot = make<Ticker>("ticker_" + std::to_string(tickers_.size()), period);
        slot->run.bind(monitor_);
    }
    return *slot;
}

Watts Soc::rail_power(ClockId clock) const {
    Watts power;
    for (const DeviceId id : devices_.ids()) {
        if (platform_.devices[id].clock == clock) power += devices_[id]->meter.power();
    }
    return power;
}

Joules Soc::rail_energy(ClockId clock) const {
    Joules energy;
    for (const DeviceId id : devices_.ids()) {
        if (platform_.devices[id].clock == clock) energy += devices_[id]->meter.energy();
    }
    return energy;
}

void Soc::set_frequency(ClockId clock, std::size_t point) {
    governors_[clock] ? governors_[clock]->set_ceiling(point) : clocks_[clock]->request_point(point);
    if (scheduler_) scheduler_->limits_changed();
}

void Soc::switch_off() {
    for (const auto& each : devices_) {
        if (each->processor) each->processor->switch_off();
        each->meter.switch_off();
    }
    if (scheduler_) scheduler_->switch_off();
}

void Soc::set_board(plugin::Board& board) {
    for (const auto& governor : governors_) {
        if (governor) governor->set_board(board);
    }
    if (scheduler_) scheduler_->set_board(board);
}

}  // namespace soctwin
