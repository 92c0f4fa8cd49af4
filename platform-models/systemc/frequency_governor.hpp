#pragma once

#include "platform-models/governors/frequency_policy.hpp"
#include "platform-models/systemc/load_window.hpp"

namespace soctwin {

/// Runs one clock's frequency policy at each tick, and holds its choice under a ceiling.
class FrequencyGovernor final : public sc_core::sc_module,
                                public TickListener,
                                public LoadWatcher,
                                public DemandFollower {
public:
    Port<ClockControl> clock;
    /// The devices on the clock.
    Ports<LoadMeter> loads;
    Ports<Thermometer> sensors;
    Port<RunControl> run;

    SC_HAS_PROCESS(FrequencyGovernor);
    /// `points` are the clock's, and must outlive it.
    FrequencyGovernor(const sc_core::sc_module_name& name, std::unique_ptr<FrequencyPolicy> policy,
                      const std::vector<OperatingPoint>& points, std::size_t ceiling);

    const FrequencyPolicy& policy() const { return *policy_; }
    /// A lower ceiling applies at once, and a higher one when the policy next runs, or at once under a scheduler.
    void set_ceiling(std::size_t point);
    void set_board(plugin::Board& board) { board_ = &board; }
    /// From now on the policy runs only in `follow`.
    void leave_to_scheduler() { followed_ = 0; }
    std::size_t ceiling() const override { return ceiling_; }
    bool follows_scheduler() const override { return followed_.has_value(); }
    std::size_t follow(double demand) override;
    void tick() override;
    /// The policy runs once the device has finished changing, later in the same instant.
    void load_changed() override { load_changed_.notify(sc_core::SC_ZERO_TIME); }

private:
    void follow_task();
    void run_policy();

    std::unique_ptr<FrequencyPolicy> policy_;
    const std::vector<OperatingPoint>& points_;
    std::size_t ceiling_;
    /// Under a scheduler, what the policy last chose.
    std::optional<std::size_t> followed_;
    plugin::Board* board_ = nullptr;
    sc_core::sc_event load_changed_{"load_changed_event"};

    sc_core::sc_time last_run_;
    double last_cycles_ = 0;
    std::vector<LoadWindow> windows_;
};

}  // namespace soctwin
