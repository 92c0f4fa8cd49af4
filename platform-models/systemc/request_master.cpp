#include "platform-models/systemc/request_master.hpp"

namespace soctwin {

RequestMaster::RequestMaster(const sc_core::sc_module_name& name, Seconds window) : sc_module{name}, window_{window} {
    cost_.traffic = Bytes{1};
    SC_METHOD(offer_backlog);
    sensitive << due_;
    dont_initialize();
}

sc_core::sc_time RequestMaster::serve(Bytes size, bool is_write, const sc_core::sc_time& offset) {
    const BusTerms& terms = bus->terms();
    const auto arrival = static_cast<double>(now().value() + offset.value());
    const Seconds transfer = size / (is_write ? terms.writing : terms.reading);
    free_at_ = std::max(free_at_, arrival) + transfer.value() * ticks_per_second;
    backlog_ += size;
    if (is_write) written_backlog_ += size;
    if (!is_active_) due_.notify(sc_core::SC_ZERO_TIME);
    is_active_ = true;

    // A coarse resolution would otherwise round every latency to nothing.
    const double exact = owed_ + (free_at_ - arrival) + terms.latency.value() * ticks_per_second;
    const auto ticks = static_cast<sc_core::sc_time::value_type>(exact);
    owed_ = exact - static_cast<double>(ticks);
    return sc_core::sc_time::from_value(ticks);
}

void RequestMaster::set_pace(Hertz pace) {
    settle();
    granted_ = cost_.traffic * pace;
}

void RequestMaster::offer_backlog() {
    settle();
    is_active_ = backlog_ >= Bytes{0.5};
    if (!is_active_) return bus->offer({});
    // An initiator that runs ahead of the kernel has made requests for that far ahead.
    const Seconds span = std::max(window_, Seconds{free_at_ / ticks_per_second} - to_seconds(now()));
    cost_.fixed_stall = span * (cost_.traffic / backlog_);
    cost_.written = cost_.traffic * (written_backlog_ / backlog_);
    bus->offer({&cost_, Hertz{1}, 1});
    due_.notify(to_time(window_));
}

void RequestMaster::settle() {
    const Bytes carried = std::min(backlog_, granted_ * to_seconds(now() - settled_until_));
    settled_until_ = now();
    backlog_ -= carried;
    written_backlog_ = std::clamp(written_backlog_ - cost_.written * (carried / cost_.traffic), Bytes{}, backlog_);
}

}  // namespace soctwin
