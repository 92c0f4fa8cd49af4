#pragma once

#include "platform-models/systemc/interfaces.hpp"

namespace soctwin {

/// Keeps the run's status, and pauses the event kernel when the run ends, unless that is a user's.
class RunMonitor final : public sc_core::sc_module, public RunControl {
public:
    explicit RunMonitor(const sc_core::sc_module_name& name) : sc_module{name} {}

    void count_event() override {
        ++status_.events;
        if (first_ != nullptr) first_->tick();
    }
    /// It is called at the start of every event.
    void put_first(TickListener& listener) { first_ = &listener; }

    void stop(Outcome outcome, const std::string& cause) override {
        // A board that goes on after its work may still overheat.
        if (has_halted() || (has_stopped_ && !halts(outcome))) return;
        has_stopped_ = true;
        status_.outcome = outcome;
        status_.cause = cause;
        if (stopped_ != nullptr) {
            stopped_->notify(sc_core::SC_ZERO_TIME);
        } else if (sc_core::sc_get_status() == sc_core::SC_RUNNING) {
            sc_core::sc_pause();
        }
    }

    /// Whether the board itself has stopped, and not only its workload.
    bool has_halted() const { return has_stopped_ && halts(status_.outcome); }

    /// The end of the run then notifies `stopped` and pauses nothing, and a board that finished its work goes on.
    void share_kernel(sc_core::sc_event& stopped) { stopped_ = &stopped; }

    bool has_stopped() const { return has_stopped_; }
    const RunStatus& status() const { return status_; }

private:
    bool halts(Outcome outcome) const { return stopped_ == nullptr || outcome != Outcome::completed; }

    RunStatus status_;
    TickListener* first_ = nullptr;
    bool has_stopped_ = false;
    sc_core::sc_event* stopped_ = nullptr;
};

}  // namespace soctwin
