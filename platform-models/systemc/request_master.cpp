#include "platform-models/systemc/request_master.hpp"

namespace soctwin {
namespace {

constexpr Bytes nothing{0.01};
/// Some initiators spawn a process for each request.
constexpr std::size_t most_callers = 1024;

}  // namespace

RequestMaster::RequestMaster(const sc_core::sc_module_name& name, Seconds window) : sc_module{name}, window_{window} {
    cost_.traffic = Bytes{1};
    SC_METHOD(offer_backlog);
    sensitive << due_;
    dont_initialize();
}

void RequestMaster::serve(Bytes size, bool is_write, sc_core::sc_time& delay) {
    const BusTerms& terms = bus->terms();
    const Seconds transfer = size / (is_write ? terms.writing : terms.reading);
    if (must_wait(transfer, terms)) {
        sc_core::wait(delay);
        wait_until_carried(size, is_write);
        delay = to_time(bus->terms().latency);
        return;
    }
    const auto arrival = static_cast<double>(now().value() + delay.value());
    const double transfer_ticks = transfer.value() * ticks_per_second;
    // A request that fits before the present run is from another initiator, which has not run as far ahead.
    if (arrival > busy_until_ || arrival + transfer_ticks < busy_from_) busy_from_ = busy_until_ = arrival;
    busy_until_ += transfer_ticks;
    promised_until_ = std::max(promised_until_, busy_until_);
    add_to_backlog(size, is_write);

    double& owed = ticks_owed_to_caller();
    const double exact =
        std::max(busy_until_ - arrival, owed + transfer_ticks) + terms.latency.value() * ticks_per_second;
    const auto ticks = static_cast<sc_core::sc_time::value_type>(exact);
    owed = exact - static_cast<double>(ticks);
    delay += sc_core::sc_time::from_value(ticks);
}

bool RequestMaster::must_wait(Seconds transfer, const BusTerms& terms) const {
    const Seconds promised = std::max(Seconds{promised_until_ / ticks_per_second} - to_seconds(now()), Seconds{});
    // The backlog lags by a window, and is settled only once in each.
    const bool is_behind = backlog_ > terms.capacity * (promised + 3 * window_);
    if (transfer <= window_ && !is_behind) return false;
    const sc_core::sc_curr_proc_kind caller = sc_core::sc_get_curr_simcontext()->get_curr_proc_info()->kind;
    return caller == sc_core::SC_THREAD_PROC_ || caller == sc_core::SC_CTHREAD_PROC_;
}

void RequestMaster::wait_until_carried(Bytes size, bool is_write) {
    settle();
    add_to_backlog(size, is_write);
    awaited_.push_back(carried_ + backlog_);
    due_.notify(sc_core::SC_ZERO_TIME);
    for (const std::uint64_t turn = answered_ + awaited_.size(); answered_ < turn;) sc_core::wait(one_answered_);
}

void RequestMaster::add_to_backlog(Bytes size, bool is_write) {
    backlog_ += size;
    if (is_write) written_backlog_ += size;
    if (!is_active_) due_.notify(sc_core::SC_ZERO_TIME);
    is_active_ = true;
}

double& RequestMaster::ticks_owed_to_caller() {
    if (ticks_owed_.size() > most_callers) ticks_owed_.clear();
    return ticks_owed_[sc_core::sc_get_current_process_b()];
}

void RequestMaster::set_pace(Hertz pace) {
    settle();
    granted_ = cost_.traffic * pace;
    if (awaited_.empty() || granted_ == BytesPerSecond{}) return;
    const Seconds left = std::max(awaited_.front() - carried_, Bytes{}) / granted_;
    due_.notify(to_time(left) + sc_core::sc_time::from_value(1));
}

void RequestMaster::offer_backlog() {
    settle();
    for (; !awaited_.empty() && (backlog_ < nothing || carried_ + nothing >= awaited_.front()); awaited_.pop_front()) {
        ++answered_;
        one_answered_.notify();
    }
    is_active_ = backlog_ >= nothing;
    if (awaited_.empty()) carried_ = {};
    if (!is_active_) return bus->offer({});
    // An initiator that runs ahead of the kernel has made requests for that far ahead. One that waits takes all it can.
    const Seconds span = std::max(window_, Seconds{promised_until_ / ticks_per_second} - to_seconds(now()));
    cost_.fixed_stall = awaited_.empty() ? span * (cost_.traffic / backlog_) : Seconds{};
    cost_.written = cost_.traffic * (written_backlog_ / backlog_);
    bus->offer({&cost_, Hertz{1}, 1});
    if (awaited_.empty()) due_.notify(to_time(window_));
}

void RequestMaster::settle() {
    const Bytes carried = std::min(backlog_, granted_ * to_seconds(now() - settled_until_));
    settled_until_ = now();
    backlog_ -= carried;
    carried_ += carried;
    written_backlog_ = std::clamp(written_backlog_ - cost_.written * (carried / cost_.traffic), Bytes{}, backlog_);
}

}  // namespace soctwin
