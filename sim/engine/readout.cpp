#include "sim/engine/readout.hpp"

#include <fmt/core.h>

#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "sim/engine/limit.hpp"

namespace soctwin {
namespace {

void add_processor(Soc& soc, DeviceId id, const DeviceWork& work, DeviceResult& device) {
    TimeAccount account = soc.processor(id).close_account();
    if (std::optional<ClusterCores>& cores = soc.device(id).cores) {
        const TimeAccount threads = cores->close_account();
        account.busy =
            std::max(account.busy, threads.busy + std::min(account.launching, to_seconds(now()) - threads.busy));
        for (const auto loss : {&TimeAccount::throttling, &TimeAccount::contention, &TimeAccount::memory})
            account.*loss = std::min(account.*loss + threads.*loss, account.busy);
    }
    device.sharing_s = account.sharing.value();
    device.busy_s = account.busy.value();
    device.throttle_loss_s = account.throttling.value();
    device.contention_s = account.contention.value();
    device.memory_stall_s = account.memory.value();
    device.launch_s = account.launching.value();
    device.kernel_s = work.in_kernels.value();
    device.waiting_s = work.waiting.value();
    device.transfer_s = work.in_transfers.value();
    device.work_groups = work.work_groups;
}

void add_devices(Soc& soc, const Runtime& runtime, Result& result) {
    const Platform& platform = soc.platform();
    const Seconds elapsed = to_seconds(now());
    double all_groups = 0;
    for (const DeviceId id : platform.processors)
        all_groups += static_cast<double>(runtime.queue(id).work().work_groups);
    for (const DeviceId id : platform.devices.ids()) {
        const Device& described = platform.devices[id];
        const ClockDomain& clock = soc.clock(described.clock);
        DeviceResult& device = result.devices[described.name];
        device.kind = name_of(described.kind());
        device.energy_j = result.is_finished() && described.states_power ? soc.device(id).meter.energy().value() : NAN;
        device.mean_frequency_mhz =
            in_megahertz(elapsed > Seconds{} ? clock.cycles() / elapsed : clock.point().frequency);
        device.throttled_s = clock.throttling().capped.value();
        if (!described.states_power) result.unknown_power.push_back(described.name);
        // A memory that states no power is taken to lie outside the rails.
        if (described.states_power || described.is_processor()) result.energy_j += device.energy_j;
        if (described.is_processor()) add_processor(soc, id, runtime.queue(id).work(), device);
        device.share = all_groups > 0 ? static_cast<double>(device.work_groups) / all_groups : 0;
    }
    for (const MemoryId memory : platform.memories.ids()) {
        result.devices[platform.devices[platform.memories[memory]].name].busy_s = soc.bus(memory).busy().value();
        result.dram_bytes += soc.bus(memory).bytes_moved().value();
    }
}

void add_clocks(Soc& soc, Result& result) {
    const Platform& platform = soc.platform();
    for (const ClockId id : platform.clocks.ids()) {
        const bool is_known = result.is_finished() && platform.states_rail_power(id);
        result.rails[platform.clocks[id].name].energy_j = is_known ? soc.rail_energy(id).value() : NAN;
        const ThrottleAccount throttling = soc.clock(id).throttling();
        if (throttling.count == 0) continue;
        result.throttle_count += throttling.count;
        result.first_throttle_s = std::min(result.first_throttle_s.value_or(HUGE_VAL), throttling.first.value());
    }
}

void add_exceeded_limits(Soc& soc, Result& result) {
    const std::vector<ThermalZone>& zones = soc.platform().thermal.zones;
    for (std::size_t i = 0; i < zones.size(); ++i) {
        const std::optional<Overshoot> over = soc.zone(i).overshoot();
        if (!over) continue;
        const std::string figures = fmt::format("stayed over {} for {}, up to {:.1f} C", to_text(over->limit),
                                                to_text(over->length, 3), over->peak.value());
        const char* cause = !over->at_lowest_clocks ? "{} {}, with its clocks above the lowest that its trip allows"
                            : over->is_open
                                ? "the limit of {} cannot be held: at the lowest clocks that its trip allows, it {}"
                                : "{} {}, though its clocks were as low as its trip allows";
        result.exceeded_limits.push_back({zones[i].name, over->limit.value(), over->peak.value(), over->length.value(),
                                          over->at_lowest_clocks, over->is_open,
                                          fmt::format(fmt::runtime(cause), "zone " + quote(zones[i].name), figures)});
    }
}

}  // namespace

State read_state(Soc& soc, const Runtime* runtime) {
    const Platform& platform = soc.platform();
    State state;
    state.time_s = to_seconds(now()).value();
    state.done = soc.monitor().has_stopped();
    if (state.done) state.status = name_of(soc.monitor().status().outcome);
    for (std::size_t i = 0; i < platform.thermal.sensors.size(); ++i)
        state.sensors[platform.thermal.sensors[i].name] = soc.sensor(i).reading().value();
    for (const ClockId id : platform.clocks.ids()) {
        const Clock& described = platform.clocks[id];
        const ClockDomain& clock = soc.clock(id);
        const bool is_known = platform.states_rail_power(id);
        state.power_w[described.name] = is_known ? soc.rail_power(id).value() : NAN;
        state.energy_j[described.name] = is_known ? soc.rail_energy(id).value() : NAN;
        state.frequency_mhz[described.name] = in_megahertz(clock.point().frequency);
        state.requested_mhz[described.name] = in_megahertz(described.points[clock.state().requested].frequency);
        state.voltage_v[described.name] =
            rail_voltage(platform.devices[platform.devices_on(id).front()].power, clock.point()).value();
    }
    for (const DeviceId id : platform.devices.ids()) {
        const Device& device = platform.devices[id];
        const Usage usage = soc.device(id).load().usage();
        state.load[device.name] = usage.load;
        state.load_s[device.name] = usage.all_cores.value() / static_cast<double>(device.cores);
        if (device.is_processor())
            state.work_groups[device.name] = runtime != nullptr ? runtime->queue(id).work().work_groups : 0;
    }
    state.fan_level = soc.thermal().cooling_state();
    if (runtime != nullptr) state.applications = runtime->application_states();
    return state;
}

Result read_result(Soc& soc, const Runtime& runtime, const CommandGraph& graph) {
    const Platform& platform = soc.platform();
    const RunStatus& status = soc.monitor().status();
    Result result;
    result.status = name_of(status.outcome);
    result.events = status.events;
    result.time_s = result.is_finished() ? to_seconds(now()).value() : NAN;
    if (!result.is_finished()) result.stopped_s = to_seconds(now()).value();
    result.host_s = runtime.host_time().value();
    result.feed_s = runtime.feed_time().value();
    add_devices(soc, runtime, result);
    add_clocks(soc, result);
    for (std::size_t i = 0; i < platform.thermal.sensors.size(); ++i)
        result.sensors[platform.thermal.sensors[i].name] = {soc.sensor(i).peak().value(), soc.sensor(i).mean().value()};
    if (!graph.shares().empty()) {
        for (const DeviceId id : platform.processors) result.split[platform.devices[id].name] = graph.shares()[id];
    }
    runtime.add_results(result);
    add_exceeded_limits(soc, result);
    const Limit limit = result.is_finished() ? find_limit(result, platform, graph.tasks(), runtime.serial_time())
                                             : Limit{"stopped", "", status.cause};
    result.limit_kind = limit.kind;
    result.limit_device = limit.device;
    result.limit = limit.text;
    return result;
}

}  // namespace soctwin
