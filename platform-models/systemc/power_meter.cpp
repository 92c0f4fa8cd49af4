#include "platform-models/systemc/power_meter.hpp"

#include <utility>

#include "platform-models/power/power_model.hpp"

namespace soctwin {

PowerMeter::PowerMeter(const sc_core::sc_module_name& name, const Platform& platform, std::size_t device,
                       std::size_t point, Celsius ambient)
    : sc_module{name},
      device_{platform.devices[device]},
      index_{device},
      point_{point},
      activity_(device_.cores, 0.0),
      leakage_growth_(device_.cores, leakage_growth(device_.power, ambient)),
      core_power_(device_.cores) {
    const OperatingPoint& top = platform.clocks[device_.clock].points.back();
    for (const OperatingPoint& each : platform.clocks[device_.clock].points) {
        const Watts idle = dynamic_power(device_.power, each, 0);
        points_.push_back({idle, dynamic_power(device_.power, each, 1) - idle, reference_leakage(device_.power, each),
                           base_power(device_.power, each, top), transfer_energy(device_.power, each, top)});
    }
}

void PowerMeter::set_activity(std::size_t busy_cores, double activity) {
    for (std::size_t core = 0; core < activity_.size(); ++core) activity_[core] = core < busy_cores ? activity : 0;
    publish();
}

void PowerMeter::set_activities(const std::vector<double>& per_core) {
    activity_ = per_core;
    activity_.resize(device_.cores, 0.0);
    publish();
}

void PowerMeter::set_traffic(BytesPerSecond traffic) {
    if (traffic == traffic_) return;
    traffic_ = traffic;
    publish();
}

void PowerMeter::clock_changed(ClockState state) {
    point_ = state.point;
    publish();
}

template <typename TemperatureOf>
void PowerMeter::update_leakage(TemperatureOf temperature_of) {
    const std::vector<std::size_t>& nodes = device_.heats;
    for (std::size_t core = 0; core < nodes.size(); ++core) {
        const bool shares_node = core > 0 && nodes[core] == nodes[core - 1];
        leakage_growth_[core] =
            shares_node ? leakage_growth_[core - 1] : leakage_growth(device_.power, temperature_of(nodes[core]));
    }
}

void PowerMeter::tick() {
    update_leakage([&](std::size_t node) { return heat->temperature(node); });
    publish();
}

const std::vector<Watts>& PowerMeter::power_at(const std::vector<Celsius>& nodes) {
    update_leakage([&](std::size_t node) { return nodes[node]; });
    update_power();
    return core_power_;
}

std::vector<Watts> PowerMeter::power_at(const std::vector<Celsius>& nodes, std::size_t point) {
    const std::size_t own = std::exchange(point_, point);
    std::vector<Watts> power = power_at(nodes);
    point_ = own;
    update_power();
    return power;
}

void PowerMeter::update_power() {
    const PointPower point = points_[point_];
    const Watts shared = (point.base + point.transfer_energy * traffic_) / static_cast<double>(device_.cores);
    Watts total;
    for (std::size_t core = 0; core < core_power_.size(); ++core) {
        core_power_[core] = shared + point.idle + point.busy * activity_[core] + point.leakage * leakage_growth_[core];
        total += core_power_[core];
    }
    power_.set(total);
}

void PowerMeter::publish() {
    update_power();
    heat->set_heat(index_, core_power_);
}

}  // namespace soctwin
