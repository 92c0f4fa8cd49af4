#pragma once

#include <set>

#include "platform-models/scheduling/thread.hpp"

namespace soctwin {

/// The work of one core's runnable threads, which share it by weight. Threads with the same cost form a group that
/// advances as one, so a step takes no longer for more of them.
class TimeShare {
public:
    struct Group {
        const GroupCost* cost = nullptr;
        double weight = 0;
        /// The amount that the whole core would do of it in a second.
        Hertz pace = {};
        /// Its place among the parts that its cluster offers to the bus.
        std::size_t part = 0;
        /// The amount that a thread of weight 1 has done, and what that will be when each thread is done.
        double progress = 0;
        std::set<std::pair<double, ThreadId>> ends = {};
    };

    /// Where a thread's work is.
    struct Ticket {
        const GroupCost* cost = nullptr;
        double end = 0;
    };

    Ticket add(ThreadId id, double weight, CoreWork work);
    /// Returns the amount that is left.
    double remove(ThreadId id, double weight, const Ticket& ticket);
    /// The OpenCL runtime's workers take their share, and keep their progress themselves.
    void add_workers(int count) { workers_ += count; }

    bool has_threads() const { return active_ > 0; }
    int workers() const { return workers_; }
    /// That of the threads and the workers.
    double weight() const;
    /// Those that have threads come first.
    Group* begin() { return groups_.data(); }
    Group* end() { return groups_.data() + active_; }

    void advance(Seconds running);
    /// Until the first thread is done. Infinite if none ever is.
    Seconds time_to_next_end() const;
    /// Appends the threads that are done within that time.
    void find_ended(Seconds within, std::vector<ThreadId>& ended) const;

private:
    std::vector<Group> groups_;
    std::size_t active_ = 0;
    int workers_ = 0;
};

}  // namespace soctwin
