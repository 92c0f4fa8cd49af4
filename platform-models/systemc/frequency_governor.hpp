#pragma once

#include "platform-models/governors/frequency_policy.hpp"
#include "platform-models/systemc/clock_domain.hpp"
#include "platform-models/systemc/load_window.hpp"

namespace soctwin {

/// Runs one clock's frequency policy at each tick, and holds its choice under a ceiling.
class FrequencyGovernor final : public sc_core::sc_module, public TickListener, public LoadWatcher {
public:
    /// The devices on the clock.
    Ports<LoadMeter> loads{"loads"};
    Ports<Thermometer> sensors{"sensors"};

    SC_HAS_PROCESS(FrequencyGovernor);
    FrequencyGovernor(const sc_core::sc_module_name& name, std::unique_ptr<FrequencyPolicy> policy, const Clock& clock,
                      ClockDomain& domain, std::size_t ceiling, EventKernel& kernel);

    const FrequencyPolicy& policy() const { return *policy_; }
    void tick() override;
    /// The policy runs once the device has finished changing, later in the same instant.
    void load_changed() override { load_changed_.notify(sc_core::SC_ZERO_TIME); }

private:
    void follow_task();
    void run_policy();

    std::unique_ptr<FrequencyPolicy> policy_;
    const Clock& clock_;
    ClockDomain& domain_;
    std::size_t ceiling_;
    EventKernel& kernel_;
    sc_core::sc_event load_changed_;

    sc_core::sc_time last_run_;
    double last_cycles_ = 0;
    std::vector<LoadWindow> windows_;
};

}  // namespace soctwin
