#include "platform-models/memory/memory_system.hpp"

namespace soctwin {

DramModel dram_model_of(const Platform& platform, MemoryId memory) {
    std::vector<BusMaster> masters;
    for (const DeviceId id : platform.processors_on(memory)) {
        const ProcessorModel& processor = platform.devices[id].processor();
        masters.push_back({processor.bus_priority, processor.bus_weight});
    }
    const DeviceId device = platform.memories[memory];
    return {platform.devices[device].dram(), platform.clock_of(device).points.back().frequency, masters};
}

MemorySystem::MemorySystem(const Platform& platform, const ClockPoints& points) : platform_{&platform} {
    for (const MemoryId memory : platform.memories.ids()) models_.add(dram_model_of(platform, memory));
    set_clocks(points);
}

void MemorySystem::set_clocks(const ClockPoints& points) {
    for (const MemoryId memory : models_.ids()) {
        const ClockId clock = platform_->devices[platform_->memories[memory]].clock;
        models_[memory].set_clock(platform_->clocks[clock].points[points[clock]].frequency);
    }
}

PerDevice<Hertz> MemorySystem::share(const PerDevice<BusLoad>& loads) {
    PerDevice<Hertz> paces(loads.size());
    for (const MemoryId memory : models_.ids()) {
        const std::vector<DeviceId> masters = platform_->processors_on(memory);
        std::vector<BusLoad> offered(masters.size());
        for (std::size_t i = 0; i < masters.size(); ++i) offered[i] = loads[masters[i]];
        const std::vector<Hertz>& granted = models_[memory].share(offered);
        for (std::size_t i = 0; i < masters.size(); ++i) paces[masters[i]] = granted[i];
    }
    return paces;
}

}  // namespace soctwin
