#include "workloads/graph/heft.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace soctwin::heft {
namespace {

/// When one device is taken: the end of each stretch by its start. Stretches that touch are joined, so a search
/// visits only real gaps.
class Calendar {
public:
    Seconds first_gap(Seconds from, Seconds length) const {
        auto next = taken_.upper_bound(from);
        if (next != taken_.begin()) from = std::max(from, std::prev(next)->second);
        for (; next != taken_.end() && next->first < from + length; ++next) from = next->second;
        return from;
    }

    void take(Seconds start, Seconds end) {
        if (start == end) return;
        auto next = taken_.lower_bound(start);
        if (next != taken_.end() && next->first == end) {
            end = next->second;
            next = taken_.erase(next);
        }
        const bool joins_last = next != taken_.begin() && std::prev(next)->second == start;
        taken_[joins_last ? std::prev(next)->first : start] = end;
    }

private:
    std::map<Seconds, Seconds> taken_;
};

std::vector<std::size_t> by_upward_rank(const std::vector<Task>& tasks) {
    std::vector<Seconds> rank(tasks.size());
    for (std::size_t i = tasks.size(); i-- > 0;) {
        for (const Option& option : tasks[i].options)
            rank[i] += option.time / static_cast<double>(tasks[i].options.size());
        for (const std::size_t earlier : tasks[i].after) rank[earlier] = std::max(rank[earlier], rank[i]);
    }
    std::vector<std::size_t> order(tasks.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return rank[a] > rank[b]; });
    return order;
}

Seconds earliest_start(const Option& option, Seconds start, const std::vector<Calendar>& calendars) {
    for (Seconds tried{-1}; tried != start;) {
        tried = start;
        for (const std::size_t device : option.devices) start = calendars[device].first_gap(start, option.time);
    }
    return start;
}

}  // namespace

std::vector<Slot> schedule(const std::vector<Task>& tasks, std::size_t devices) {
    std::vector<Calendar> calendars(devices);
    std::vector<Slot> slots(tasks.size());
    for (const std::size_t index : by_upward_rank(tasks)) {
        const Task& task = tasks[index];
        Seconds ready;
        for (const std::size_t earlier : task.after) ready = std::max(ready, slots[earlier].end);
        Slot& best = slots[index];
        for (std::size_t option = 0; option < task.options.size(); ++option) {
            const Seconds start = earliest_start(task.options[option], ready, calendars);
            const Seconds end = start + task.options[option].time;
            if (option == 0 || end < best.end) best = {option, start, end};
        }
        for (const std::size_t device : task.options[best.option].devices) calendars[device].take(best.start, best.end);
    }
    return slots;
}

}  // namespace soctwin::heft
