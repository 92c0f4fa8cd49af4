#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "platform-models/description/readers.hpp"
#include "platform-models/governors/thermal_policy.hpp"

namespace soctwin {
namespace {

using yaml::Fields;
using yaml::Value;

CoolingAction read_cap(const Value& entry, const Platform& platform) {
    const std::size_t index = entry.key_among(names_of(platform.clocks), "clock");
    const Clock& clock = platform.clocks[index];
    const std::size_t state = clock.top() - read_operating_point(entry, clock);
    return {index, state, state};
}

CoolingAction read_states(const Value& entry, const Platform& platform) {
    std::vector<std::string> coolers = names_of(platform.clocks);
    const std::size_t fan_levels = platform.thermal.network.fan_levels();
    if (fan_levels > 1) coolers.emplace_back("fan");
    const std::size_t index = entry.key_among(coolers, "cooling device");
    CoolingAction action;
    if (index < platform.clocks.size()) action.clock = index;
    const std::size_t last_state = action.clock ? platform.clocks[index].top() : fan_levels - 1;
    const std::vector<Value> bounds = entry.one_or_more();
    if (bounds.size() > 2) entry.fail("give one state, or the least and the most like [0, 4]");
    action.least_state = bounds.front().whole(0, last_state);
    action.most_state = bounds.back().whole(action.least_state, last_state);
    return action;
}

Trip read_trip(const Value& entry, const Platform& platform) {
    const Fields fields = entry.fields({"temperature", "hysteresis", "critical", "cap", "states"});
    Trip trip;
    trip.name = entry.key_as_name();
    trip.temperature = fields.required("temperature").quantity<Celsius>(plausible_temperature);
    fields.read("hysteresis", trip.hysteresis, {0, 100});
    if (const auto critical = fields.optional("critical")) trip.critical = critical->boolean();
    for (const Value& cap : fields.entries("cap")) trip.actions.push_back(read_cap(cap, platform));
    for (const Value& states : fields.entries("states")) trip.actions.push_back(read_states(states, platform));
    if (trip.actions.empty() && !trip.critical) {
        entry.fail("this trip does nothing; give it 'cap', 'states' or 'critical: true'");
    }
    return trip;
}

bool cools_less(const Trip& hotter, const Trip& cooler) {
    for (const CoolingAction& action : hotter.actions) {
        for (const CoolingAction& earlier : cooler.actions) {
            if (action.clock == earlier.clock && action.most_state < earlier.most_state) return true;
        }
    }
    return false;
}

void warn_unless_monotonic(const ThermalZone& zone, const Value& entry, std::vector<std::string>& warnings) {
    for (const Trip& hotter : zone.trips) {
        for (const Trip& cooler : zone.trips) {
            if (hotter.temperature <= cooler.temperature || !cools_less(hotter, cooler)) continue;
            warnings.push_back(
                fmt::format("{}: in zone {}, the trip {} at {} cools less than {} at {}; check the table",
                            entry.place().text(), quote(zone.name), quote(hotter.name), to_text(hotter.temperature),
                            quote(cooler.name), to_text(cooler.temperature)));
            break;
        }
    }
}

}  // namespace

ThermalZone read_zone(const Value& entry, Platform& platform) {
    const Fields fields = entry.fields({"sensors", "policy", "polling", "passive_polling", "interrupts", "trips"});
    ThermalZone zone;
    zone.name = entry.key_as_name();
    for (const Value& sensor : fields.required("sensors").one_or_more()) {
        zone.sensors.push_back(sensor.one_of(names_of(platform.thermal.sensors), "sensor"));
    }
    const std::vector<std::string> policies = thermal_policy_names();
    const auto policy = fields.optional("policy");
    zone.policy = policies[policy ? policy->one_of(policies, "policy") : 0];
    fields.read("polling", zone.polling, {0, 3600});
    zone.passive_polling = zone.polling;
    fields.read("passive_polling", zone.passive_polling, {0, 3600});
    if (const auto interrupts = fields.optional("interrupts")) zone.interrupts = interrupts->boolean();
    for (const Value& trip : fields.required("trips").entries()) zone.trips.push_back(read_trip(trip, platform));
    warn_unless_monotonic(zone, entry, platform.warnings);
    return zone;
}

}  // namespace soctwin
