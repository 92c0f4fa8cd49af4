#include <cmath>
#include <random>

#include "common/hash.hpp"
#include "common/text/strings.hpp"
#include "tests/stand-in/hidden_twin.hpp"
#include "tests/stand-in/options.hpp"

namespace soctwin::stand_in {
namespace {

/// The same draws with every standard library.
class Draws {
public:
    explicit Draws(unsigned seed) : random_{seed} { random_.discard(16); }

    double between(double least, double most) {
        return least + (most - least) * static_cast<double>(random_()) / static_cast<double>(std::mt19937::max());
    }

    /// By a factor of up to `most`, either way.
    template <typename Value>
    void scale(Value& value, double most) {
        value = value * std::pow(most, between(-1, 1));
    }

private:
    std::mt19937 random_;
};

void perturb_power(PowerModel& power, Draws& draws) {
    draws.scale(power.capacitance, 1.3);
    draws.scale(power.idle_capacitance, 1.5);
    draws.scale(power.base, 1.5);
    draws.scale(power.transfer_energy, 1.5);
    draws.scale(power.leakage.power, 1.5);
    draws.scale(power.leakage.doubling, 1.15);
    draws.scale(power.data_dependence, 1.3);
    power.stalled_activity = std::min(power.stalled_activity + draws.between(-0.1, 0.1), 1.0);
}

void perturb_speed(Device& device, Draws& draws) {
    if (!device.is_processor()) {
        draws.scale(device.dram().bandwidth, 1.25);
        draws.scale(device.dram().latency, 1.25);
        draws.scale(device.dram().queueing, 1.5);
        return;
    }
    draws.scale(device.processor().launch_latency, 1.5);
    draws.scale(device.processor().memory.stream_overlap, 1.25);
    draws.scale(device.processor().memory.l1_miss_cycles, 1.25);
    if (auto* cpu = std::get_if<Cpu>(&device.model)) {
        cpu->core.vector_flops_per_cycle *= draws.between(0.7, 1);
    } else {
        std::get<TripipeCore>(std::get<Gpu>(device.model).core).vector_flops_per_cycle *= draws.between(0.7, 1);
    }
}

void perturb_heat(Thermal& thermal, Draws& draws) {
    for (ThermalNode& node : thermal.network.nodes) draws.scale(node.capacitance, 1.3);
    for (Sensor& sensor : thermal.sensors) sensor.offset += Kelvin{draws.between(-1.5, 1.5)};
    const double full_fan_gain = draws.between(1.6, 2.4);
    for (ThermalLink& link : thermal.network.links) {
        KelvinPerWatt still = link.resistance.front();
        draws.scale(still, 1.25);
        link.resistance = {still};
        for (int duty = 1; !link.to && duty <= 255; ++duty)
            link.resistance.push_back(still / (1 + (full_fan_gain - 1) * std::pow(duty / 255.0, 0.8)));
    }
}

}  // namespace

void perturb(Platform& platform) {
    Draws draws{seed()};
    for (Device& device : platform.devices) {
        perturb_power(device.power, draws);
        perturb_speed(device, draws);
    }
    // The two core groups of a Mali are one piece of silicon.
    platform.devices[find_id(platform.devices, "gpu2").value()].power =
        platform.devices[find_id(platform.devices, "gpu").value()].power;
    perturb_heat(platform.thermal, draws);
    platform.environment.ambient = Celsius{draws.between(22, 32)};
}

Correction hidden_correction(const std::string& kernel, const std::string& device) {
    Draws draws{seed() + static_cast<unsigned>(stable_hash(kernel + device))};
    Correction correction;
    // The cycles lie on both sides of the model's, so that the campaign's splits keep both devices busy.
    correction.compute = draws.between(1, 2.5) * (starts_with(device, "gpu") ? 0.5 : 0.75);
    correction.stall = correction.traffic = draws.between(0.8, 1.3);
    correction.activity = draws.between(0.9, 1.3);
    return correction;
}

}  // namespace soctwin::stand_in
