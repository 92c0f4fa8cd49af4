#include <fmt/core.h>

#include <algorithm>

#include "common/text/strings.hpp"
#include "platform-models/description/readers.hpp"
#include "platform-models/governors/thermal_policy.hpp"

namespace soctwin {
namespace {

using yaml::Fields;
using yaml::Value;

CoolingAction read_cap(const Value& entry, const Platform& platform) {
    const ClockId id = read_key_id(entry, platform.clocks, "clock");
    const Clock& clock = platform.clocks[id];
    const std::size_t state = clock.top() - read_operating_point(entry, clock);
    return {id, state, state};
}

CoolingAction read_states(const Value& entry, const Platform& platform) {
    std::vector<std::string> coolers = names_of(platform.clocks);
    const std::size_t fan_levels = platform.thermal.network.fan_levels();
    if (fan_levels > 1) coolers.emplace_back("fan");
    const std::size_t index = entry.key_among(coolers, "cooling device");
    CoolingAction action;
    if (index < platform.clocks.size()) action.clock = ClockId{index};
    const std::size_t last_state = action.clock ? platform.clocks[*action.clock].top() : fan_levels - 1;
    const std::vector<Value> bounds = entry.one_or_more();
    if (bounds.size() > 2) entry.fail("give one state, or the least and the most like [0, 4]");
    action.least_state = bounds.front().whole(0, last_state);
    action.most_state = bounds.back().whole(action.least_state, last_state);
    return action;
}

/// Every state of each clock named, or of all the processors' clocks.
void read_throttled(const Value& names, const Platform& platform, std::vector<CoolingAction>& actions) {
    const bool is_all = names.is_scalar() && names.text() == "all";
    PerClock<bool> is_named(platform.clocks.size(), false);
    if (is_all) {
        for (const DeviceId id : platform.processors) is_named[platform.devices[id].clock] = true;
    } else {
        for (const Value& name : names.one_or_more()) is_named[read_id(name, platform.clocks, "clock")] = true;
    }
    for (const ClockId clock : is_named.ids()) {
        if (is_named[clock]) actions.push_back({clock, 0, platform.clocks[clock].top()});
    }
}

Trip read_trip(const Value& entry, const Platform& platform) {
    const Fields fields =
        entry.fields({"temperature", "hysteresis", "critical", "passive", "cap", "states", "throttle"});
    Trip trip;
    trip.name = entry.key_as_name();
    trip.temperature = fields.required("temperature").quantity<Celsius>(plausible_temperature);
    fields.read("hysteresis", trip.hysteresis, {0, 100});
    if (const auto critical = fields.optional("critical")) trip.critical = critical->boolean();
    for (const Value& cap : fields.entries("cap")) trip.actions.push_back(read_cap(cap, platform));
    for (const Value& states : fields.entries("states")) trip.actions.push_back(read_states(states, platform));
    if (const auto names = fields.optional("throttle")) read_throttled(*names, platform, trip.actions);
    std::stable_sort(trip.actions.begin(), trip.actions.end(),
                     [](const auto& a, const auto& b) { return a.clock < b.clock; });
    if (const auto passive = fields.optional("passive")) trip.passive = passive->boolean();
    if (trip.actions.empty() && !trip.critical && !trip.passive) {
        entry.fail("this trip does nothing; give it 'cap', 'states', 'throttle' or 'critical: true'");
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

/// Sensors by name, those on a device's nodes by its name, or all.
std::vector<std::size_t> read_watched(const Value& names, const Platform& platform) {
    const std::vector<Sensor>& sensors = platform.thermal.sensors;
    const std::vector<std::string> known = names_of(sensors);
    std::vector<std::size_t> watched;
    for (const Value& name : names.one_or_more()) {
        const std::size_t before = watched.size();
        const bool names_a_sensor = std::count(known.begin(), known.end(), name.text()) > 0;
        for (std::size_t i = 0; i < sensors.size() && !names_a_sensor; ++i) {
            const auto heats_it = [&](const Device& device) {
                return device.name == name.text() &&
                       std::count(device.heats.begin(), device.heats.end(), sensors[i].node) > 0;
            };
            if (name.text() == "all" || std::any_of(platform.devices.begin(), platform.devices.end(), heats_it))
                watched.push_back(i);
        }
        if (watched.size() == before) watched.push_back(name.one_of(known, "sensor"));
    }
    return watched;
}

AllocatorTunables read_allocator(const Fields& fields, const Platform& platform) {
    const auto gain = [&](const std::string& key) -> std::optional<WattsPerKelvin> {
        const auto value = fields.optional(key);
        return value ? std::optional{WattsPerKelvin{value->number({0, 1e6})}} : std::nullopt;
    };
    AllocatorTunables tunables{{}, gain("k_po"), gain("k_pu"), gain("k_i"), gain("k_d").value_or(WattsPerKelvin{}), {},
                               {}};
    if (const auto power = fields.optional("sustainable_power")) {
        tunables.sustainable_power = power->quantity<Watts>({1e-3, 1e4});
    }
    fields.read("integral_cutoff", tunables.integral_cutoff, {-100, 200});
    for (const Value& weight : fields.entries("contribution")) {
        // As in Linux, a clock that is not listed weighs nothing.
        tunables.contribution.values().resize(platform.clocks.size(), 0);
        tunables.contribution[read_key_id(weight, platform.clocks, "clock")] = weight.number({0, 1e6});
    }
    return tunables;
}

}  // namespace

ThermalZone read_zone(const Value& entry, Platform& platform) {
    const Fields fields =
        entry.fields({"sensors", "policy", "polling", "passive_polling", "interrupts", "trips", "sustainable_power",
                      "k_po", "k_pu", "k_i", "k_d", "integral_cutoff", "contribution"});
    ThermalZone zone;
    zone.name = entry.key_as_name();
    zone.sensors = read_watched(fields.required("sensors"), platform);
    zone.allocator = read_allocator(fields, platform);
    const std::vector<std::string> policies = thermal_policy_names();
    const auto policy = fields.optional("policy");
    zone.policy = policies[policy ? policy->one_of(policies, "policy") : 0];
    fields.read("polling", zone.polling, {0, 3600});
    zone.passive_polling = zone.polling;
    fields.read("passive_polling", zone.passive_polling, {0, 3600});
    if (const auto interrupts = fields.optional("interrupts")) zone.interrupts = interrupts->boolean();
    for (const Value& trip : fields.required("trips").entries()) zone.trips.push_back(read_trip(trip, platform));
    std::sort(zone.trips.begin(), zone.trips.end(), [](const Trip& a, const Trip& b) {
        return std::tie(a.temperature, a.name) < std::tie(b.temperature, b.name);
    });
    warn_unless_monotonic(zone, entry, platform.warnings);
    return zone;
}

}  // namespace soctwin
