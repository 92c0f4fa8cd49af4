#include "sim/engine/tracer.hpp"

#include <cctype>
#include <utility>

#include "common/trace/channel_names.hpp"
#include "platform-models/governors/caps.hpp"
#include "platform-models/power/power_model.hpp"
#include "sim/engine/input_collector.hpp"

namespace soctwin {

Tracer::Tracer(Soc& soc, TraceSink& sink) : soc_{soc}, sink_{sink} {
    const Platform& platform = soc.platform();
    for (std::size_t i = 0; i < platform.clocks.size(); ++i) {
        const std::string& name = platform.clocks[i].name;
        const PowerModel* model = nullptr;
        Watts idle;
        for (std::size_t device = 0; device < platform.devices.size(); ++device) {
            if (platform.devices[device].clock != i) continue;
            idle += soc.meter(device).power();
            if (model == nullptr) model = &platform.devices[device].power;
        }
        if (platform.states_rail_power(i)) {
            add_rate(
                ChannelKind::power, name, [&soc, i] { return soc.rail_energy(i).value(); }, idle.value());
        }
        add_level(ChannelKind::frequency, name, [&soc, i] { return in_megahertz(soc.clock(i).point().frequency); });
        if (can_be_capped(platform.thermal, i)) {
            add_level(ChannelKind::frequency, name + requested_suffix, [&soc, i] {
                return in_megahertz(soc.platform().clocks[i].points[soc.clock(i).state().requested].frequency);
            });
        }
        add_level(ChannelKind::voltage, name,
                  [&soc, i, model] { return rail_voltage(*model, soc.clock(i).point()).value(); });
    }
    for (std::size_t i = 0; i < platform.thermal.sensors.size(); ++i) {
        add_level(ChannelKind::temperature, platform.thermal.sensors[i].name,
                  [&soc, i] { return soc.sensor(i).reading().value(); });
    }
    for (std::size_t i = 0; i < platform.processor_count(); ++i) {
        const Device& device = platform.devices[i];
        const Processor& processor = soc.processor(i);
        // Boards report a GPU's utilization as one figure, and a CPU's per core.
        const bool per_core = device.kind == DeviceKind::cpu;
        for (std::size_t core = 0; core < (per_core ? device.cores : 1); ++core) {
            const bool needs_gap = std::isdigit(static_cast<unsigned char>(device.name.back())) != 0;
            const std::string suffix = per_core ? (needs_gap ? "." : "") + std::to_string(core) : "";
            add_rate(ChannelKind::utilization, device.name + suffix,
                     [&processor, core] { return processor.core_busy(core).value(); });
        }
    }
    add_rate(ChannelKind::bandwidth, platform.memory().name, [&soc] { return soc.bus().bytes_moved().value(); });
    if (dynamic_cast<InputCollector*>(&sink) != nullptr) add_inputs();
}

void Tracer::add_inputs() {
    const Platform& platform = soc_.platform();
    for (std::size_t i = 0; i < platform.processor_count(); ++i) {
        add_rate(ChannelKind::counter, platform.devices[i].name + switching_suffix,
                 [this, i] { return soc_.processor(i).switching().value(); });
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

void Tracer::sample(Seconds elapsed) {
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

void Tracer::run(Seconds period, Seconds end) {
    const sc_core::sc_time step = to_time(period);
    const sc_core::sc_time last = to_time(end);
    sample({});
    while (!soc_.kernel().has_stopped() && now() < last) {
        // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): a reference would move on with the kernel.
        const sc_core::sc_time before = now();
        soc_.kernel().run_until(std::min(before + step, last));
        if (now() > before) sample(to_seconds(now() - before));
    }
}

}  // namespace soctwin
