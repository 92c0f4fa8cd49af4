#include "sim/engine/replay.hpp"

#include <algorithm>

#include "platform-models/systemc/event_kernel.hpp"
#include "sim/engine/tracer.hpp"

namespace soctwin {
namespace {

void apply_step(Soc& soc, const RecordedLoad& load, std::size_t step) {
    const Platform& platform = soc.platform();
    for (const ClockId clock : load.requested_points.ids())
        soc.clock(clock).request_point(load.requested_points[clock][step]);
    std::vector<double> cores;
    for (const DeviceId device : platform.processors) {
        cores.clear();
        for (const std::vector<double>& core : load.activity[device]) cores.push_back(core.empty() ? 0 : core[step]);
        soc.device(device).meter.set_activities(cores);
    }
    if (!load.traffic.empty()) soc.device(platform.main_memory()).meter.set_traffic(load.traffic[step]);
    if (!load.fan_levels.empty()) soc.thermal().set_fan_level(load.fan_levels[step]);
}

}  // namespace

void hold_fan(Thermal& thermal, std::size_t level) {
    thermal.fan_level = level;
    for (ThermalZone& zone : thermal.zones) {
        for (Trip& trip : zone.trips) {
            const auto is_fan = [](const CoolingAction& action) { return !action.clock; };
            trip.actions.erase(std::remove_if(trip.actions.begin(), trip.actions.end(), is_fan), trip.actions.end());
        }
    }
}

RunStatus replay(Platform platform, Conditions conditions, const RecordedLoad& load, TraceSink& trace) {
    if (!load.fan_levels.empty()) hold_fan(platform.thermal, 0);
    for (const ClockId clock : load.requested_points.ids())
        conditions.requested_points[clock] = load.requested_points[clock].front();
    EventKernel kernel;
    const EventKernel::Scope scope{kernel};
    Soc soc{"soc", platform, conditions};
    Tracer tracer{soc, trace};
    // The sensors and zones take their first turn before the first recorded step applies.
    if (!soc.monitor().has_stopped()) kernel.run_until(sc_core::sc_time::from_value(1));
    for (std::size_t step = 1; step < load.time.size() && !soc.monitor().has_stopped(); ++step) {
        apply_step(soc, load, step);
        kernel.run_until(to_time(load.time[step]));
        tracer.sample();
    }
    return soc.monitor().status();
}

}  // namespace soctwin
