#pragma once

#include <CL/cl.h>

#include <array>
#include <map>
#include <optional>
#include <unordered_map>

#include "workloads/description/host_program.hpp"

namespace soctwin::bridge {

/// The end of a queue's first `count` commands.
struct QueueMark {
    std::size_t queue = HostCommand::host;
    std::uint64_t count = 0;
};

/// Numbers a program's queues and their commands, and knows which waits are new. Every queue is taken to keep its
/// order.
class QueueOrder {
public:
    /// From 1. Past the limit of a workload, queues share numbers.
    std::size_t number_of(cl_command_queue queue) {
        return numbers_.try_emplace(queue, numbers_.size() % most_queues + 1).first->second;
    }

    QueueMark last_of(std::size_t queue) const { return {queue, counts_.at(queue)}; }
    void add_command(std::size_t queue) { ++counts_.at(queue); }

    /// An event stays known until its handle is used again.
    void name(cl_event event, QueueMark mark) { events_[event] = mark; }
    /// One that is unknown has passed.
    QueueMark mark_of(cl_event event) const {
        const auto found = events_.find(event);
        return found != events_.end() ? found->second : QueueMark{};
    }

    /// Whether it comes before anything that the queue, or the host, does from now on.
    bool has_passed(QueueMark mark, std::size_t waiter) const {
        return mark.queue == waiter ||
               std::max(awaited_.at(waiter).at(mark.queue), awaited_[HostCommand::host].at(mark.queue)) >= mark.count;
    }

    /// Returns how many of the other queue's commands the wait leaves out, or nothing if no wait is needed.
    std::optional<std::uint64_t> wait(QueueMark mark, std::size_t waiter) {
        if (has_passed(mark, waiter)) return std::nullopt;
        awaited_.at(waiter).at(mark.queue) = mark.count;
        add_command(waiter);
        return counts_.at(mark.queue) - mark.count;
    }

private:
    using Counts = std::array<std::uint64_t, most_queues + 1>;

    std::map<cl_command_queue, std::size_t> numbers_;
    std::unordered_map<cl_event, QueueMark> events_;
    Counts counts_{};
    /// By waiter.
    std::array<Counts, most_queues + 1> awaited_{};
};

}  // namespace soctwin::bridge
