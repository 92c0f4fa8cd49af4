#include "calibration/studies/best_setting.hpp"

namespace soctwin {

Choice best_setting(const Scenario& scenario, Objective objective, const SearchSpace& space) {
    Choice best = optimize(scenario, {objective}, space).best;
    if (!best.score().is_ok()) throw RunError{scenario.workload.name + ": " + best.result.limit};
    return best;
}

double chosen_clock_mhz(const Platform& platform, const Choice& choice, DeviceId device) {
    const ClockId clock = platform.devices[device].clock;
    return in_megahertz(platform.clocks[clock].points[choice.setting.points[clock]].frequency);
}

}  // namespace soctwin
