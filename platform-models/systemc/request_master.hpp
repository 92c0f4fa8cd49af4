#pragma once

#include "platform-models/systemc/interfaces.hpp"
#include "platform-models/systemc/time.hpp"

namespace soctwin {

/// Joins a master that makes single requests to a bus that works in rates. Each request is timed on the bus's present
/// terms, and its bytes join a backlog, which the bus carries over the next window.
class RequestMaster final : public sc_core::sc_module, public BusClient {
public:
    Port<MemoryBus> bus{"bus"};

    SC_HAS_PROCESS(RequestMaster);
    RequestMaster(const sc_core::sc_module_name& name, Seconds window);

    /// How long a request takes that is made `offset` from now.
    sc_core::sc_time serve(Bytes size, bool is_write, const sc_core::sc_time& offset);

    void set_pace(Hertz pace) override;

private:
    void offer_backlog();
    void settle();

    Seconds window_;
    sc_core::sc_event due_;
    bool is_active_ = false;

    /// In ticks, unrounded: when the last request's bytes have passed, and what rounding has kept from the delays.
    double free_at_ = 0;
    double owed_ = 0;

    Bytes backlog_;
    Bytes written_backlog_;
    /// Its work-group is one byte.
    GroupCost cost_;
    BytesPerSecond granted_;
    sc_core::sc_time settled_until_;
};

}  // namespace soctwin
