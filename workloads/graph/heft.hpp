#pragma once

#include <cstddef>
#include <vector>

#include "common/units.hpp"

// Heterogeneous earliest finish time: H. Topcuoglu, S. Hariri and M.-Y. Wu, "Performance-Effective and Low-Complexity
// Task Scheduling for Heterogeneous Computing", IEEE TPDS 2002. Memory is shared, so edges cost nothing.
namespace soctwin::heft {

/// One way to run a task, which takes all of its devices for that time.
struct Option {
    std::vector<std::size_t> devices;
    Seconds time;
};

struct Task {
    std::vector<Option> options;
    /// Indices below the task's own.
    std::vector<std::size_t> after;
};

struct Slot {
    std::size_t option = 0;
    Seconds start;
    Seconds end;
};

/// Takes the tasks by falling length of the longest path to the end, and puts each where it ends soonest, in a gap
/// if one fits. One slot per task.
std::vector<Slot> schedule(const std::vector<Task>& tasks, std::size_t devices);

}  // namespace soctwin::heft
