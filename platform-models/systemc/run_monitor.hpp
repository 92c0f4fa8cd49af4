#pragma once

#include "platform-models/systemc/interfaces.hpp"

namespace soctwin {

/// Keeps the run's status, and pauses the event kernel when the run ends.
class RunMonitor final : public sc_core::sc_module, public RunControl {
public:
    explicit RunMonitor(const sc_core::sc_module_name& name) : sc_module{name} {}

    void count_event() override { ++status_.events; }

    void stop(Outcome outcome, const std::string& cause) override {
        if (has_stopped_) return;
        has_stopped_ = true;
        status_.outcome = outcome;
        status_.cause = cause;
        if (sc_core::sc_get_status() == sc_core::SC_RUNNING) sc_core::sc_pause();
    }

    bool has_stopped() const { return has_stopped_; }
    const RunStatus& status() const { return status_; }

private:
    RunStatus status_;
    bool has_stopped_ = false;
};

}  // namespace soctwin
