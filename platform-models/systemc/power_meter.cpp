#include "platform-models/systemc/power_meter.hpp"

namespace soctwin {

PowerMeter::PowerMeter(const sc_core::sc_module_name& name, const Device& device, const Clock& clock, std::size_t point,
                       Celsius ambient)
    : sc_module{name},
      model_{device.power},
      point_{point},
      activity_(device.cores, 0.0),
      leakage_growth_(device.cores, leakage_growth(device.power, ambient)),
      core_power_(device.cores) {
    powers_.reserve(clock.points.size());
    for (std::size_t each = 0; each < clock.points.size(); ++each) powers_.emplace_back(device, clock, each);
}

const std::vector<Watts>& PowerMeter::start_at(const std::vector<Celsius>& cores) {
    update_leakage(cores);
    update_power();
    return core_power_;
}

void PowerMeter::set_activity(std::size_t busy_cores, double activity) {
    for (std::size_t core = 0; core < activity_.size(); ++core) activity_[core] = core < busy_cores ? activity : 0;
    publish();
}

void PowerMeter::set_activities(const std::vector<double>& per_core) {
    activity_ = per_core;
    activity_.resize(core_power_.size(), 0.0);
    publish();
}

void PowerMeter::set_cores(const std::vector<double>& activity, const std::vector<Watts>& sleeping) {
    activity_ = activity;
    sleeping_ = sleeping;
    publish();
}

void PowerMeter::set_traffic(BytesPerSecond traffic) {
    if (traffic == traffic_) return;
    traffic_ = traffic;
    publish();
}

void PowerMeter::set_ambient(Celsius ambient) {
    if (!heat->temperatures().empty()) return;
    std::fill(leakage_growth_.begin(), leakage_growth_.end(), leakage_growth(model_, ambient));
    publish();
}

void PowerMeter::switch_off() {
    is_off_ = true;
    std::fill(core_power_.begin(), core_power_.end(), Watts{});
    power_.set({});
    heat->set_heat(core_power_);
}

void PowerMeter::clock_changed(ClockState state) {
    point_ = state.point;
    publish();
}

void PowerMeter::tick() {
    update_leakage(heat->temperatures());
    publish();
}

void PowerMeter::update_leakage(const std::vector<Celsius>& cores) {
    for (std::size_t core = 0; core < cores.size(); ++core) {
        // Cores often share a node, and the exponential is slow.
        const bool is_as_warm = core > 0 && cores[core] == cores[core - 1];
        leakage_growth_[core] = is_as_warm ? leakage_growth_[core - 1] : leakage_growth(model_, cores[core]);
    }
}

void PowerMeter::update_power() {
    const DevicePower power = powers_[point_];
    const BytesPerSecond traffic = traffic_;
    Watts total;
    for (std::size_t core = 0; core < core_power_.size(); ++core) {
        core_power_[core] = power.of_core(activity_[core], leakage_growth_[core], traffic);
        total += core_power_[core];
    }
    if (!sleeping_.empty()) total = {};
    for (std::size_t core = 0; core < sleeping_.size(); ++core) {
        if (std::isfinite(sleeping_[core].value()))
            core_power_[core] = power.of_sleeping_core(sleeping_[core], leakage_growth_[core]);
        total += core_power_[core];
    }
    power_.set(total);
}

void PowerMeter::publish() {
    if (is_off_) return;
    update_power();
    heat->set_heat(core_power_);
}

}  // namespace soctwin
