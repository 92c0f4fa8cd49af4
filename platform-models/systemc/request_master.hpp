#pragma once

#include <deque>
#include <unordered_map>

#include "platform-models/systemc/interfaces.hpp"
#include "platform-models/systemc/time.hpp"

namespace soctwin {

/// Joins a master that makes single requests to a bus that works in rates. A request's bytes join a backlog, which the
/// bus carries at the pace that it grants. A short request is timed at once, on the bus's present terms. A long one
/// waits until it has been carried, and so does any while the bus lags behind the times that were promised. So no
/// master gets more than the bus grants it for long.
class RequestMaster final : public sc_core::sc_module, public BusClient {
public:
    Port<MemoryBus> bus;

    SC_HAS_PROCESS(RequestMaster);
    RequestMaster(const sc_core::sc_module_name& name, Seconds window);

    /// `delay` goes from the time of the request to that of its answer, each counted from the present.
    void serve(Bytes size, bool is_write, sc_core::sc_time& delay);

    void set_pace(Hertz pace) override;

private:
    bool must_wait(Seconds transfer, const BusTerms& terms) const;
    void wait_until_carried(Bytes size, bool is_write);
    void add_to_backlog(Bytes size, bool is_write);
    double& ticks_owed_to_caller();
    void offer_backlog();
    void settle();

    Seconds window_;
    sc_core::sc_event due_;
    bool is_active_ = false;

    /// In ticks, unrounded: the present run of requests without a gap, and the latest end of any.
    double busy_from_ = 0;
    double busy_until_ = 0;
    double promised_until_ = 0;
    /// What rounding has kept from each process's delays. A coarse resolution would otherwise lose every latency.
    std::unordered_map<const void*, double> ticks_owed_;

    Bytes backlog_;
    Bytes written_backlog_;
    /// Its work-group is one byte.
    GroupCost cost_;
    BytesPerSecond granted_;
    sc_core::sc_time settled_until_;

    /// Since the last time that no request waited, and the amounts at which the waiting requests are done.
    Bytes carried_;
    std::deque<Bytes> awaited_;
    std::uint64_t answered_ = 0;
    sc_core::sc_event one_answered_;
};

}  // namespace soctwin
