#pragma once

#include <memory>

#include "platform-models/systemc/interfaces.hpp"

namespace soctwin {

/// Shares one DRAM out again whenever a master's load or the DRAM's clock changes.
class DramBus final : public sc_core::sc_module, public ClockListener, public LoadMeter {
public:
    /// A master binds its port to this, and itself to `client`.
    class Socket final : public MemoryBus {
    public:
        Port<BusClient> client;

        Socket(DramBus& bus, std::size_t master) : bus_{bus}, master_{master} {}

        void offer(const BusLoad& load) override { bus_.offer(master_, load); }
        Hertz offered_pace_alone() const override { return bus_.model_.alone(master_); }
        Hertz pace_alone(const BusLoad& load) const override { return bus_.model_.recalled_alone(load); }
        BytesPerSecond capacity() const override { return bus_.model_.capacity(); }
        const BusTerms& terms() override;

    private:
        friend class DramBus;

        DramBus& bus_;
        std::size_t master_;
        /// Absent if the bus was shared out since they were asked for.
        std::optional<BusTerms> terms_;
        Hertz pace_;
    };

    Port<TrafficInput> power;

    /// The clock must outlive it.
    DramBus(const sc_core::sc_module_name& name, DramModel model, const Clock& clock, std::size_t point);

    /// One for each of the model's masters.
    Socket& socket(std::size_t master) { return *sockets_[master]; }
    /// Before the simulation starts.
    Socket& add_master(BusMaster master);
    void clock_changed(ClockState state) override;
    Usage usage() const override { return {busy(), busy(), busy(), model_.utilization()}; }

    Bytes bytes_moved() const { return bytes_moved_ + (model_.traffic() + model_.steady_traffic()) * unsettled(); }
    /// The time that its traffic would take at full bandwidth.
    Seconds busy() const { return busy_ + model_.utilization() * unsettled(); }

private:
    Seconds unsettled() const { return to_seconds(now() - settled_until_); }
    void settle();
    void offer(std::size_t master, const BusLoad& load);
    void share_out(const Socket* asking);

    const Clock& clock_;
    DramModel model_;
    std::vector<std::unique_ptr<Socket>> sockets_;
    sc_core::sc_time settled_until_;
    Bytes bytes_moved_;
    Seconds busy_;
};

}  // namespace soctwin
