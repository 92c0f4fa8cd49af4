#include "platform-models/systemc/frequency_governor.hpp"

namespace soctwin {

FrequencyGovernor::FrequencyGovernor(const sc_core::sc_module_name& name, std::unique_ptr<FrequencyPolicy> policy,
                                     const std::vector<OperatingPoint>& points, std::size_t ceiling)
    : sc_module{name}, policy_{std::move(policy)}, points_{points}, ceiling_{ceiling} {
    SC_METHOD(follow_task);
    sensitive << load_changed_;
    dont_initialize();
}

void FrequencyGovernor::set_ceiling(std::size_t point) {
    ceiling_ = point;
    clock->request_point(std::min(followed_.value_or(clock->state().requested), point));
}

std::size_t FrequencyGovernor::follow(double demand) {
    LoadSample sample;
    sample.time = to_seconds(now());
    sample.highest = std::min(ceiling_, clock->cap());
    sample.demand = demand;
    followed_ = policy_->choose(sample);
    clock->request_point(std::min(*followed_, ceiling_));
    return *followed_;
}

void FrequencyGovernor::tick() {
    if (now() > last_run_) run_policy();
}

void FrequencyGovernor::follow_task() {
    run->count_event();
    run_policy();
}

void FrequencyGovernor::run_policy() {
    LoadSample sample;
    sample.time = to_seconds(now());
    sample.elapsed = to_seconds(now() - std::exchange(last_run_, now()));
    const double cycles = clock->cycles() - std::exchange(last_cycles_, clock->cycles());
    sample.mean_frequency =
        sample.elapsed > Seconds{} ? cycles / sample.elapsed : points_[clock->state().point].frequency;
    sample.point = clock->state().point;
    sample.ceiling = ceiling_;
    sample.board = board_;
    sample.highest = std::min(ceiling_, clock->cap());
    windows_.resize(loads.size());
    for (std::size_t i = 0; i < loads.size(); ++i) {
        const Usage usage = loads[i]->usage();
        const LoadWindow::Shares shares = windows_[i].advance(usage, sample.elapsed);
        sample.load = std::max(sample.load, shares.busiest_core);
        sample.executing = std::max(sample.executing, shares.executing);
        sample.is_busy = sample.is_busy || usage.load > 0;
    }
    for (const Thermometer* sensor : sensors)
        sample.hottest = std::max(sample.hottest, std::optional{sensor->reading()});
    // The policy may move its own ceiling.
    const std::size_t chosen = policy_->choose(sample);
    clock->request_point(std::min(chosen, ceiling_));
}

}  // namespace soctwin
