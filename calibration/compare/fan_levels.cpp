#include "calibration/compare/fan_levels.hpp"

#include <algorithm>
#include <cmath>

namespace soctwin {

std::vector<std::size_t> recorded_fan_levels(const Thermal& thermal, const Timeline& line) {
    std::vector<double> duties = thermal.fan_duty;
    const std::size_t count = thermal.network.fan_levels();
    while (duties.size() < count) {
        duties.push_back(static_cast<double>(duties.size()) / static_cast<double>(std::max<std::size_t>(count - 1, 1)));
    }
    std::vector<std::size_t> levels;
    for (const double duty : line.fan_duty) {
        const auto is_nearer = [&](double a, double b) { return std::abs(a - duty) < std::abs(b - duty); };
        levels.push_back(
            static_cast<std::size_t>(std::min_element(duties.begin(), duties.end(), is_nearer) - duties.begin()));
    }
    return levels;
}

FanFollower::FanFollower(const Thermal& thermal) : thermal_{thermal}, level_{thermal.fan_level} {
    for (const ThermalZone& described : thermal.zones) {
        Zone zone{&described,
                  make_thermal_policy(described.policy),
                  {},
                  {described, described.polling, described.passive_polling}};
        for (const Trip& trip : described.trips) {
            for (const CoolingAction& action : trip.actions) {
                if (!action.clock) zone.bindings.push_back({&trip, action, 0, std::nullopt});
            }
        }
        if (!zone.bindings.empty()) zones_.push_back(std::move(zone));
    }
}

std::size_t FanFollower::observe(Seconds now, const std::vector<double>& readings_c) {
    std::size_t wanted = thermal_.fan_level;
    for (Zone& zone : zones_) {
        double hottest = NAN;
        for (const std::size_t sensor : zone.described->sensors) hottest = std::fmax(hottest, readings_c[sensor]);
        if (!std::isnan(hottest) && zone.polling.is_due(now, Celsius{hottest})) {
            for (CoolingBinding& binding : zone.bindings) binding.present_state = level_;
            zone.policy->decide(Celsius{hottest}, zone.bindings);
            zone.polling.ran_policy(now, /*is_passive=*/false);
        }
        for (const CoolingBinding& binding : zone.bindings) wanted = std::max(wanted, binding.target.value_or(0));
    }
    return level_ = wanted;
}

std::vector<std::size_t> likely_fan_levels(const Thermal& thermal, const Timeline& line) {
    std::vector<std::size_t> levels = recorded_fan_levels(thermal, line);
    if (!levels.empty()) return levels;
    FanFollower fan{thermal};
    std::vector<double> readings_c(line.readings_c.size(), NAN);
    for (std::size_t step = 0; step < line.steps(); ++step) {
        for (std::size_t i = 0; i < readings_c.size(); ++i) {
            if (!line.readings_c[i].empty()) readings_c[i] = line.readings_c[i][step];
        }
        levels.push_back(fan.observe(Seconds{line.time_s[step]}, readings_c));
    }
    return levels;
}

}  // namespace soctwin
