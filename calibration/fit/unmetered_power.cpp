#include "calibration/fit/unmetered_power.hpp"

#include <algorithm>
#include <map>

#include "platform-models/power/device_power.hpp"

namespace soctwin {
namespace {

constexpr double least_working_cores = 0.5;
/// Heat tells little of a device that draws a tenth of a watt, so these stay nearer to the platform's than others do.
constexpr double share_of_spread = 0.4;

}  // namespace

UnmeteredPower::UnmeteredPower(Platform& platform, const std::vector<ThermalRun>& runs) : platform_{platform} {
    const auto serves = [](const ThermalRun& run) { return run.has_known_activity && !run.line->has_power(); };
    if (!std::all_of(runs.begin(), runs.end(), serves)) return;
    std::multimap<Watts, ClockId, std::greater<>> by_power;
    for (const ClockId rail : platform.clocks.ids()) {
        double busiest = 0;
        for (const ThermalRun& run : runs) {
            for (const double cores : run.line->rails[rail].busy_cores) busiest = std::max(busiest, cores);
        }
        const Device& owner = owner_of(platform, rail);
        const OperatingPoint& top = platform.clocks[rail].points.back();
        if (busiest >= least_working_cores && owner.power.capacitance > Farads{} && !owner.heats.empty())
            by_power.emplace(busiest * DevicePower{owner.power, owner.cores, top, top}.switching(1), rail);
    }
    for (const auto& entry : by_power) rails_.push_back(entry.second);
}

void UnmeteredPower::vary(ParameterFit& fit) {
    const Advice advice{"add a meter", "the captures show this power only through its heat"};
    const Prior prior = Prior::log_normal(share_of_spread * fit.log_spread(), 1e-14, 1e4);
    for (const ClockId rail : rails_) {
        Device& owner = platform_.devices[platform_.devices_on(rail).front()];
        PowerModel& power = owner.power;
        const std::string key = "devices." + owner.name + ".power.";
        if (rail != rails_.front()) fit.vary(power.capacitance, prior, key + "capacitance", advice);
        if (power.idle_capacitance > Farads{} && rail == rails_.front())
            fit.vary(power.idle_capacitance, prior, key + "idle_capacitance", advice);
        if (power.leakage.power > Watts{}) fit.vary(power.leakage.power, prior, key + "leakage.power", advice);
        if (power.leakage.power > Watts{} && rail == rails_.front())
            fit.vary(power.leakage.doubling, Prior::log_normal(0.2, 8, 300), key + "leakage.doubling", advice);
    }
}

std::vector<double> UnmeteredPower::apply() {
    std::vector<double> values;
    for (const ClockId rail : rails_) {
        const PowerModel& own = owner_of(platform_, rail).power;
        for (const DeviceId device : platform_.devices_on(rail)) {
            platform_.devices[device].power.capacitance = own.capacitance;
            platform_.devices[device].power.idle_capacitance = own.idle_capacitance;
            platform_.devices[device].power.leakage = own.leakage;
        }
        values.insert(values.end(), {own.capacitance.value(), own.idle_capacitance.value(), own.leakage.power.value(),
                                     own.leakage.doubling.value()});
    }
    return values;
}

}  // namespace soctwin
