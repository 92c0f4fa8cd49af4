#include "calibration/fit/trip_fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/quantile.hpp"

namespace soctwin {
namespace {

constexpr std::size_t least_drops = 3;
/// A trip limits the temperature, so only a drop of the clock this near the hottest reading counts as throttling.
constexpr Kelvin near_the_hottest{8};
/// A trip acts at one temperature, so drops that scatter more than this have another cause.
constexpr Kelvin widest_scatter{2.5};
constexpr double least_cores_to_cap = 0.5;
/// A shorter cap is over before its readings show where it let go.
constexpr std::size_t least_capped_steps = 4;
/// This quantile stands for the hottest reading, so that a stray one does not.
constexpr double peak_quantile = 0.999;

struct Throttling {
    /// The hottest reading around each drop, and the operating point dropped to.
    Series drops_c;
    Series points;
    /// The coolest around the end of each cap that was long enough.
    Series releases_c;
    /// The hottest reading while the device was loaded, if it ever was, and that at its top clock.
    std::optional<double> loaded_peak_c;
    std::optional<double> top_clock_peak_c;
    /// Whether a log in which it is loaded has its clock.
    bool has_loaded_clock = false;
};

struct CappingTrip {
    const ThermalZone* zone;
    const Trip* trip;
};

Series hottest_of(const Timeline& line, const std::vector<std::size_t>& sensors) {
    Series hottest(line.steps(), NAN);
    for (const std::size_t sensor : sensors) {
        const Series& readings = line.readings_c[sensor];
        for (std::size_t step = 0; step < readings.size(); ++step)
            hottest[step] = std::fmax(hottest[step], readings[step]);
    }
    return without_gaps(hottest);
}

void note_load(const RailTimeline& rail, std::size_t top, const Series& hottest, Throttling& found) {
    const auto raise = [](std::optional<double>& peak_c, double reading_c) {
        peak_c = std::max(peak_c.value_or(reading_c), reading_c);
    };
    for (std::size_t step = 0; step < hottest.size(); ++step) {
        // Without its utilization, a device whose clock is logged is taken to be loaded.
        if (rail.busy_cores.empty() ? !rail.has_clock : rail.busy_cores[step] < least_cores_to_cap) continue;
        raise(found.loaded_peak_c, hottest[step]);
        found.has_loaded_clock = found.has_loaded_clock || rail.has_clock;
        if (rail.has_clock && rail.point[step] == top) raise(found.top_clock_peak_c, hottest[step]);
    }
}

Throttling find_throttling(const std::vector<Timeline>& lines, ClockId clock, std::size_t top,
                           const std::vector<std::size_t>& sensors) {
    double peak_c = -std::numeric_limits<double>::infinity();
    for (const Timeline& line : lines) {
        const Series hottest = hottest_of(line, sensors);
        if (!hottest.empty()) peak_c = std::max(peak_c, quantile(hottest, peak_quantile));
    }
    Throttling found;
    for (const Timeline& line : lines) {
        const RailTimeline& rail = line.rails[clock];
        const Series hottest = hottest_of(line, sensors);
        note_load(rail, top, hottest, found);
        if (!rail.has_clock || hottest.empty()) continue;
        // 0 while the clock is not capped.
        std::size_t dropped_at = 0;
        for (std::size_t step = 1; step + 1 < line.steps(); ++step) {
            const auto [cooler, hotter] = std::minmax(hottest[step - 1], hottest[step]);
            if (!rail.busy_cores.empty() && rail.busy_cores[step + 1] < least_cores_to_cap) {
                dropped_at = 0;
            } else if (rail.point[step] < rail.point[step - 1] && hotter >= peak_c - near_the_hottest.value()) {
                found.drops_c.push_back(hotter);
                found.points.push_back(static_cast<double>(rail.point[step]));
                dropped_at = step;
            } else if (rail.point[step] > rail.point[step - 1] && dropped_at > 0) {
                if (step - dropped_at >= least_capped_steps) found.releases_c.push_back(cooler);
                dropped_at = 0;
            }
        }
    }
    return found;
}

/// Half a step for the readings' rounding, and the scatter of their mean.
double error_of(const Series& readings_c, Kelvin step) {
    return std::hypot(step.value() / 2,
                      robust_deviation(readings_c) / std::sqrt(static_cast<double>(readings_c.size())));
}

/// Coolest first.
std::vector<CappingTrip> trips_on(const Thermal& thermal, ClockId clock) {
    std::vector<CappingTrip> trips;
    for (const ThermalZone& zone : thermal.zones) {
        for (const Trip& trip : zone.trips) {
            const auto caps_it = [&](const CoolingAction& action) { return action.clock == clock; };
            if (std::any_of(trip.actions.begin(), trip.actions.end(), caps_it)) trips.push_back({&zone, &trip});
        }
    }
    std::stable_sort(trips.begin(), trips.end(),
                     [](const auto& a, const auto& b) { return a.trip->temperature < b.trip->temperature; });
    return trips;
}

std::string key_of(const CappingTrip& found) {
    return fmt::format("thermal.zones.{}.trips.{}", found.zone->name, found.trip->name);
}

std::string add_zone(const Platform& platform, const std::string& clock, yaml::Node& document) {
    const std::string key = "thermal.zones." + clock + "-fitted";
    yaml::Node sensors = yaml::Node::list();
    for (const Sensor& sensor : platform.thermal.sensors) sensors.children.push_back(yaml::Node::scalar(sensor.name));
    yaml::set_path(document, key + ".sensors", sensors);
    yaml::set_path(document, key + ".policy", yaml::Node::scalar("threshold"));
    return key + ".trips.hot";
}

/// A policy that jumps to its cap cools the die at once, so most readings around a drop are below the trip, and a high
/// quantile is taken. Under a policy that steps down, the readings stay around the trip.
FittedValues describe(const Throttling& found, const std::string& key, const Clock& clock, bool jumps, Kelvin step) {
    const double trip_c = quantile(found.drops_c, jumps ? 0.9 : 0.5);
    FittedValues values{
        determined(key + ".temperature", Dimension::temperature, trip_c, error_of(found.drops_c, step))};
    if (!jumps) return values;
    Series caps_hz;
    for (const double point : found.points)
        caps_hz.push_back(clock.points[static_cast<std::size_t>(point)].frequency.value());
    values.push_back(determined(key + ".cap." + clock.name, Dimension::frequency, quantile(caps_hz, 0.5),
                                robust_deviation(caps_hz)));
    if (found.releases_c.size() < std::max(least_drops, found.drops_c.size() / 2)) {
        values.push_back(
            undetermined(key + ".hysteresis", Kelvin{},
                         {"log several times faster",
                          fmt::format("the logs throttle, but most caps last under {} readings", least_capped_steps)}));
    } else {
        const double gap_k = trip_c - quantile(found.releases_c, 0.1) - step.value();
        values.push_back(determined(key + ".hysteresis", Dimension::temperature_difference, std::max(gap_k, 0.0),
                                    error_of(found.releases_c, step)));
    }
    return values;
}

Advice advice_on_trip(const Throttling& found, const std::string& clock, bool is_logged) {
    if (found.drops_c.size() >= least_drops) {
        return {"",
                fmt::format("the clock of {} falls under load, but at {:.0f} to {:.0f} °C and not at one temperature",
                            clock, quantile(found.drops_c, 0), quantile(found.drops_c, 1))};
    }
    if (!found.drops_c.empty()) {
        return {"keep the load on for longer",
                fmt::format("the clock of {} falls under load, but fewer than {} times", clock, least_drops)};
    }
    if (found.top_clock_peak_c) {
        return {"let it get hotter, with more load or less cooling",
                fmt::format("{} runs at its top clock, but does not throttle up to {:.0f} °C", clock,
                            *found.top_clock_peak_c)};
    }
    if (found.has_loaded_clock)
        return {"set its top clock", fmt::format("{} is loaded, but only below its top clock", clock)};
    if (found.loaded_peak_c)
        return {"log its clock under that load",
                fmt::format("{} is loaded, but only in logs without its clock", clock)};
    return {
        fmt::format("load {} at its top clock until it throttles{}", clock, is_logged ? "" : ", and log the clock")};
}

}  // namespace

FittedValues fit_trips(const Platform& platform, yaml::Node& document, const std::vector<Timeline>& lines,
                       const std::set<Celsius>& stated) {
    FittedValues values;
    const Thermal& thermal = platform.thermal;
    if (thermal.sensors.empty()) return values;
    for (const ClockId id : platform.clocks.ids()) {
        const Clock& clock = platform.clocks[id];
        const std::vector<CappingTrip> trips = trips_on(thermal, id);
        if (!trips.empty() && stated.count(trips.front().trip->temperature) > 0) continue;
        std::vector<std::size_t> sensors(thermal.sensors.size());
        std::iota(sensors.begin(), sensors.end(), 0);
        if (!trips.empty()) sensors = trips.front().zone->sensors;
        const Throttling found = find_throttling(lines, id, clock.top(), sensors);
        const bool throttles = owner_of(platform, id).kind() != DeviceKind::memory &&
                               found.drops_c.size() >= least_drops &&
                               robust_deviation(found.drops_c) <= widest_scatter.value();
        const Kelvin step = thermal.sensors[sensors.front()].step;
        if (throttles && trips.empty()) {
            append(values, describe(found, add_zone(platform, clock.name, document), clock, true, step));
        } else if (throttles) {
            // Any cooler trip would have acted first, so the logs show the coolest.
            const std::string key = key_of(trips.front());
            const bool jumps = trips.front().zone->policy == "threshold" &&
                               yaml::find_path(document, key + ".cap." + clock.name) != nullptr;
            append(values, describe(found, key, clock, jumps, step));
        } else if (!trips.empty()) {
            const auto has_clock = [&](const Timeline& line) { return line.rails[id].has_clock; };
            values.push_back(
                undetermined(key_of(trips.front()) + ".temperature", trips.front().trip->temperature,
                             advice_on_trip(found, clock.name, std::any_of(lines.begin(), lines.end(), has_clock))));
        }
    }
    return values;
}

}  // namespace soctwin
