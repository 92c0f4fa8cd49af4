#include "sim/engine/tracer.hpp"

#include <utility>

#include "common/trace/channel_names.hpp"
#include "platform-models/governors/caps.hpp"
#include "platform-models/power/power_model.hpp"
#include "sim/engine/input_collector.hpp"

namespace soctwin {

Tracer::Tracer(Soc& soc, TraceSink& sink) : soc_{soc}, sink_{sink}, last_sample_{now()} {
    const Platform& platform = soc.platform();
    for (const ClockId id : platform.clocks.ids()) add_rail(id);
    for (std::size_t i = 0; i < platform.thermal.sensors.size(); ++i) {
        add_level(ChannelKind::temperature, platform.thermal.sensors[i].name,
                  [&soc, i] { return soc.sensor(i).reading().value(); });
    }
    for (const DeviceId id : platform.processors) add_utilization(id);
    for (const MemoryId id : platform.memories.ids()) {
        add_rate(ChannelKind::bandwidth, platform.devices[platform.memories[id]].name,
                 [&soc, id] { return soc.bus(id).bytes_moved().value(); });
    }
    if (dynamic_cast<InputCollector*>(&sink) != nullptr) add_inputs();
    write_samples({});
}

void Tracer::add_rail(ClockId id) {
    const Platform& platform = soc_.platform();
    const Clock& described = platform.clocks[id];
    const ClockDomain& clock = soc_.clock(id);
    if (platform.states_rail_power(id)) {
        const auto energy_j = [this, id] { return soc_.rail_energy(id).value(); };
        add_rate(ChannelKind::power, described.name, energy_j, soc_.rail_power(id).value());
    }
    add_level(ChannelKind::frequency, described.name, [&clock] { return in_megahertz(clock.point().frequency); });
    if (can_be_capped(platform.thermal, id)) {
        add_level(ChannelKind::frequency, described.name + requested_suffix,
                  [&described, &clock] { return in_megahertz(described.points[clock.state().requested].frequency); });
    }
    const PowerModel& model = platform.devices[platform.devices_on(id).front()].power;
    add_level(ChannelKind::voltage, described.name,
              [&model, &clock] { return rail_voltage(model, clock.point()).value(); });
}

void Tracer::add_utilization(DeviceId id) {
    const Device& device = soc_.platform().devices[id];
    const DeviceModule& module = soc_.device(id);
    // Boards report a GPU's utilization as one figure, and a CPU's per core.
    const bool per_core = device.kind() == DeviceKind::cpu;
    for (std::size_t core = 0; core < (per_core ? device.cores : 1); ++core) {
        add_rate(ChannelKind::utilization, per_core ? core_name(device, core) : device.name,
                 [&module, core] { return module.core_busy(core).value(); });
    }
}

void Tracer::add_inputs() {
    const Platform& platform = soc_.platform();
    for (const DeviceId id : platform.processors) {
        add_rate(ChannelKind::counter, platform.devices[id].name + switching_suffix,
                 [this, id] { return soc_.device(id).switching().value(); });
    }
    add_level(ChannelKind::counter, fan_level_channel,
              [this] { return static_cast<double>(soc_.thermal().cooling_state()); });
}

void Tracer::add_level(ChannelKind kind, const std::string& name, std::function<double()> value) {
    probes_.push_back({sink_.add_channel(kind, name), std::move(value), false});
}

void Tracer::add_rate(ChannelKind kind, const std::string& name, std::function<double()> amount, double initial) {
    probes_.push_back({sink_.add_channel(kind, name), std::move(amount), true, 0, initial});
}

void Tracer::sample() {
    if (now() > last_sample_) write_samples(to_seconds(now() - std::exchange(last_sample_, now())));
}

void Tracer::write_samples(Seconds elapsed) {
    const Seconds time = to_seconds(now());
    for (Probe& probe : probes_) {
        double value = probe.read();
        if (probe.is_rate) {
            const double gained = value - std::exchange(probe.last_amount, value);
            value = elapsed > Seconds{} ? gained / elapsed.value() : probe.initial;
        }
        sink_.add_sample(probe.channel, time, value);
    }
}

}  // namespace soctwin
