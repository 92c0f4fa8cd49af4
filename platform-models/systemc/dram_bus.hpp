#pragma once

#include "platform-models/systemc/held_value.hpp"
#include "platform-models/systemc/interfaces.hpp"

namespace soctwin {

/// Shares the DRAM out again whenever a device's load or the DRAM's clock changes.
class DramBus final : public sc_core::sc_module, public MemoryBus, public ClockListener, public LoadMeter {
public:
    /// Every processor, in the platform's order.
    Ports<BusClient> clients{"clients"};
    Port<PowerInput> power{"power"};

    DramBus(const sc_core::sc_module_name& name, const Platform& platform, std::size_t point);

    void offer(std::size_t master, const BusLoad& load) override;
    const DramModel& model() const override { return model_; }
    void clock_changed(ClockState state) override;
    Usage usage() const override { return {busy(), busy(), busy(), utilization_.value() > 0}; }

    Bytes bytes_moved() const { return traffic_.integral(); }
    Seconds busy() const { return utilization_.integral(); }

private:
    void share_out(std::optional<std::size_t> asking);

    const Clock& clock_;
    DramModel model_;
    std::vector<BusLoad> loads_;
    std::vector<Hertz> paces_;
    HeldValue<BytesPerSecond> traffic_;
    HeldValue<double> utilization_;
};

}  // namespace soctwin
