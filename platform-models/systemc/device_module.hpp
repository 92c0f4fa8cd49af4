#pragma once

#include <optional>

#include "platform-models/systemc/cluster_cores.hpp"
#include "platform-models/systemc/dram_bus.hpp"
#include "platform-models/systemc/power_meter.hpp"
#include "platform-models/systemc/processor.hpp"

namespace soctwin {

/// One device: a processor or a memory's bus, with the meter of its power. It follows one clock.
class DeviceModule final : public sc_core::sc_module, public ClockListener {
public:
    PowerMeter meter;
    /// One of the two is set.
    std::optional<Processor> processor;
    std::optional<DramBus> bus;
    /// Set for a CPU under a scheduler. They stand between its processor and its meter.
    std::optional<ClusterCores> cores;

    /// A processor. The device and its clock must outlive it.
    DeviceModule(const sc_core::sc_module_name& name, const Device& device, const Clock& clock, ClockState state,
                 bool is_scheduled)
        : sc_module{name}, meter{"power", device, clock, state.point, is_scheduled} {
        processor.emplace("processor", device, clock, state);
        if (!is_scheduled) {
            processor->power.bind(meter);
            return;
        }
        cores.emplace("cores", device, clock, state).power.bind(meter);
        cores->kernels.bind(*processor);
        processor->power.bind(*cores);
    }

    /// A memory.
    DeviceModule(const sc_core::sc_module_name& name, const Device& device, const Clock& clock, ClockState state,
                 DramModel dram)
        : sc_module{name}, meter{"power", device, clock, state.point, false} {
        bus.emplace("bus", std::move(dram), clock, state.point).power.bind(meter);
    }

    void clock_changed(ClockState state) override {
        // A processor at work answers with its new activity.
        if (processor && !cores && processor->is_working()) {
            meter.take_clock(state);
            return processor->clock_changed(state);
        }
        meter.clock_changed(state);
        processor ? processor->clock_changed(state) : bus->clock_changed(state);
        if (cores) cores->clock_changed(state);
    }

    LoadMeter& load() {
        if (cores) return *cores;
        return processor ? static_cast<LoadMeter&>(*processor) : *bus;
    }

    /// For a processor, as in `Processor`, but with the threads.
    Seconds core_busy(std::size_t core) const { return cores ? cores->core_busy(core) : processor->core_busy(core); }
    Seconds switching() const { return cores ? cores->switching() : processor->switching(); }
};

}  // namespace soctwin
