#pragma once

#include <functional>

#include "sim/runtime/frames.hpp"

namespace soctwin {

/// Runs one iteration of a task's host program. The host goes through the commands and stops only to work, to sleep
/// or to wait, and each queue does what it was given, in order.
class HostRun {
public:
    struct Hooks {
        /// Each of these two must be answered with `resume`.
        std::function<void(TaskRun&)> queue_commands;
        std::function<void(TaskRun&, Seconds)> sleep;
        /// The task's iteration is over.
        std::function<void(TaskRun&)> finish;
    };

    HostRun(const Program& program, const Hooks& hooks) : program_{program}, hooks_{hooks} {}

    bool is_idle() const { return task_ == nullptr; }
    void start(TaskRun& task, std::size_t first_launch);
    void resume(TaskRun& of_lane);
    void add_placements_in_use(std::set<const Placement*>& placements) const;

private:
    struct Given {
        const HostCommand* command;
        /// For a wait: how many commands the other queue must have done.
        std::uint64_t awaited_count;
        std::uint64_t turn;
    };

    /// The host or a queue.
    struct Lane {
        TaskRun run;
        /// For commands that the task's placement does not hold.
        Placement own;
        std::deque<Given> pending;
        std::uint64_t given = 0;
        std::uint64_t done = 0;
        bool is_busy = false;
    };

    /// What the host has still to do for its present command.
    enum class Stage { sleep, work, give, wait };

    /// A steered split takes over at the next command.
    const Placement& placement() const {
        return task_->plan->follows_split ? *task_->plan->options.front() : *task_->placement;
    }
    void advance();
    /// Each returns whether it got any further.
    bool advance_host();
    bool advance_queue(Lane& lane);
    /// How many take part in the present command, which is a launch.
    std::size_t devices() const;
    void begin_host_work();
    void begin(Lane& lane, const Placement& commands, std::size_t first, std::size_t end);

    const Program& program_;
    const Hooks& hooks_;
    TaskRun* task_ = nullptr;
    std::size_t first_launch_ = 0;
    std::optional<CommandCursor> cursor_;
    const HostCommand* command_ = nullptr;
    Stage stage_ = Stage::sleep;
    std::uint64_t turns_ = 0;
    /// The host's comes first. They never move, since devices keep their runs' addresses.
    std::deque<Lane> lanes_;
};

}  // namespace soctwin
