#include "platform-models/systemc/frequency_governor.hpp"

namespace soctwin {

FrequencyGovernor::FrequencyGovernor(const sc_core::sc_module_name& name, std::unique_ptr<FrequencyPolicy> policy,
                                     const Clock& clock, ClockDomain& domain, std::size_t ceiling, EventKernel& kernel)
    : sc_module{name}, policy_{std::move(policy)}, clock_{clock}, domain_{domain}, ceiling_{ceiling}, kernel_{kernel} {
    SC_METHOD(follow_task);
    sensitive << load_changed_;
    dont_initialize();
}

void FrequencyGovernor::tick() {
    if (now() > last_run_) run_policy();
}

void FrequencyGovernor::follow_task() {
    kernel_.count_event();
    run_policy();
}

void FrequencyGovernor::run_policy() {
    LoadSample sample;
    sample.time = to_seconds(now());
    sample.elapsed = to_seconds(now() - std::exchange(last_run_, now()));
    const double cycles = domain_.cycles() - std::exchange(last_cycles_, domain_.cycles());
    sample.mean_frequency = sample.elapsed > Seconds{} ? cycles / sample.elapsed : domain_.point().frequency;
    sample.point = domain_.state().point;
    sample.ceiling = ceiling_;
    sample.highest = std::min(ceiling_, clock_.top() - domain_.cooling_state());
    windows_.resize(static_cast<std::size_t>(loads.size()));
    for (int i = 0; i < loads.size(); ++i) {
        const Usage usage = loads[i]->usage();
        const LoadWindow::Shares shares = windows_[static_cast<std::size_t>(i)].advance(usage, sample.elapsed);
        sample.load = std::max(sample.load, shares.busiest_core);
        sample.executing = std::max(sample.executing, shares.executing);
        sample.is_busy = sample.is_busy || usage.is_busy;
    }
    for (int i = 0; i < sensors.size(); ++i)
        sample.hottest = std::max(sample.hottest, std::optional{sensors[i]->reading()});
    domain_.request_point(std::min(policy_->choose(sample), ceiling_));
}

}  // namespace soctwin
