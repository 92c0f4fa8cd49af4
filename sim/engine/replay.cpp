#include "sim/engine/replay.hpp"

#include <algorithm>

#include "sim/engine/tracer.hpp"

namespace soctwin {
namespace {

void apply_step(Soc& soc, const RecordedLoad& load, std::size_t step) {
    const Platform& platform = soc.platform();
    for (std::size_t clock = 0; clock < load.requested_points.size(); ++clock) {
        soc.clock(clock).request_point(load.requested_points[clock][step]);
    }
    std::vector<double> cores;
    for (std::size_t device = 0; device < platform.processor_count(); ++device) {
        cores.clear();
        for (const std::vector<double>& core : load.activity[device]) cores.push_back(core.empty() ? 0 : core[step]);
        soc.meter(device).set_activities(cores);
    }
    if (!load.traffic.empty()) soc.meter(platform.processor_count()).set_traffic(load.traffic[step]);
    // The record speaks as one zone more.
    if (!load.fan_levels.empty()) soc.thermal().request_cooling(platform.thermal.zones.size(), load.fan_levels[step]);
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
    for (std::size_t clock = 0; clock < load.requested_points.size(); ++clock) {
        conditions.requested_points[clock] = load.requested_points[clock].front();
    }
    Soc soc{platform, conditions};
    Tracer tracer{soc, trace};
    tracer.sample({});
    // Ports can be called only once the kernel has started.
    soc.kernel().run_until(sc_core::sc_time::from_value(1));
    for (std::size_t step = 1; step < load.time.size() && !soc.kernel().has_stopped(); ++step) {
        // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): a reference would move on with the kernel.
        const sc_core::sc_time before = now();
        apply_step(soc, load, step);
        soc.kernel().run_until(to_time(load.time[step]));
        if (now() > before) tracer.sample(to_seconds(now() - before));
    }
    return soc.kernel().status();
}

}  // namespace soctwin
