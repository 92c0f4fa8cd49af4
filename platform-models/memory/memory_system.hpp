#pragma once

#include "platform-models/description/conditions.hpp"
#include "platform-models/memory/dram_model.hpp"

namespace soctwin {

/// One memory of a platform at its top clock. Its masters are `platform.processors_on(memory)`.
DramModel dram_model_of(const Platform& platform, MemoryId memory);

/// All of a platform's memories, for working out paces without events. The platform must outlive it.
class MemorySystem {
public:
    MemorySystem(const Platform& platform, const ClockPoints& points);

    void set_clocks(const ClockPoints& points);
    const DramModel& serving(DeviceId processor) const {
        return models_[platform_->devices[processor].processor().attached_to];
    }
    /// Work-groups per second and busy core, when all those loads run at once.
    PerDevice<Hertz> share(const PerDevice<BusLoad>& loads);

private:
    const Platform* platform_;
    PerMemory<DramModel> models_;
};

}  // namespace soctwin
