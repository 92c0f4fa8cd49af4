#pragma once

#include "include/soctwin/result.hpp"

// A state's fields by name, for those that show it to Python.
namespace soctwin {

template <typename Visit>
void for_each_field(const ApplicationState& state, Visit&& visit) {
    visit("frames", state.frames);
    visit("arrived", state.arrived);
    visit("finished", state.finished);
    visit("missed_deadlines", state.missed_deadlines);
    visit("period_s", state.period_s);
    visit("deadline_s", state.deadline_s);
    visit("last_latency_s", state.last_latency_s);
    visit("oldest_age_s", state.oldest_age_s);
}

template <typename Visit>
void for_each_field(const State& state, Visit&& visit) {
    visit("time_s", state.time_s);
    visit("done", state.done);
    visit("status", state.status);
    visit("sensors", state.sensors);
    visit("power_w", state.power_w);
    visit("energy_j", state.energy_j);
    visit("frequency_mhz", state.frequency_mhz);
    visit("requested_mhz", state.requested_mhz);
    visit("voltage_v", state.voltage_v);
    visit("load", state.load);
    visit("load_s", state.load_s);
    visit("work_groups", state.work_groups);
    visit("fan_level", state.fan_level);
    visit("applications", state.applications);
}

}  // namespace soctwin
