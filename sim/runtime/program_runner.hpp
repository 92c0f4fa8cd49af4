#pragma once

#include <functional>

#include "common/throughput_meter.hpp"
#include "platform-models/systemc/interfaces.hpp"
#include "sim/runtime/thread_plans.hpp"

namespace soctwin {

/// Takes each thread of the programs through its phases. With a duration, a program repeats without end, and programs
/// that are tied by `after` start again together.
class ProgramRunner final : public ThreadOwner {
public:
    /// The arguments must outlive it. `all_ended` is called when the last program ends, in a run with no duration.
    ProgramRunner(const Scenario& scenario, const ThreadPlans& plans, ThreadRunner& cpus,
                  std::function<void()> all_ended);

    void resume(ThreadId id) override;
    /// For a run that is done. `is_finished` says that it was not stopped.
    std::map<std::string, ProgramResult> results(bool is_finished) const;

private:
    /// What a thread does when it next goes on.
    enum class Step { begin_repeat, work, barrier, sleep, end_phase, end_repeat };

    struct Thread {
        std::size_t program = 0;
        std::size_t number = 0;
        Step step = Step::begin_repeat;
        std::size_t phase = 0;
        std::uint64_t phase_repeats = 0;
        std::uint64_t repeats = 0;
        /// No sooner than this may its next repeat begin.
        Seconds due = {};
        std::optional<Seconds> end = {};
        std::optional<ThroughputMeter> meter = {};
    };

    struct Progress {
        std::size_t first_thread = 0;
        /// Of the programs in its `after`.
        std::size_t waits_for = 0;
        std::size_t threads_left = 0;
        std::size_t at_barrier = 0;
        std::optional<Seconds> first_start;
        /// Kept by the first program of a group: its programs, and how many of them have not ended.
        std::vector<std::size_t> group;
        std::size_t group_left = 0;
    };

    ThreadId id_of(std::size_t thread) const { return ThreadId{first_id_ + thread}; }
    void start_group(std::size_t first);
    void start_program(std::size_t program);
    /// False if the thread now waits for something.
    bool take_step(std::size_t index);
    bool sleep_until(std::size_t thread, Seconds time);
    bool pass_barrier(std::size_t thread);
    bool end_repeat(std::size_t index);
    void end_program(std::size_t program);

    const Scenario& scenario_;
    const std::vector<ThreadPlan>& plans_;
    ThreadRunner& cpus_;
    std::function<void()> all_ended_;
    std::vector<Progress> programs_;
    std::size_t groups_left_ = 0;
    /// Their ids are consecutive.
    std::vector<Thread> threads_;
    std::size_t first_id_ = 0;
    /// Those that can go on in this instant.
    std::vector<std::size_t> ready_;
};

}  // namespace soctwin
