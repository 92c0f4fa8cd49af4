#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

namespace soctwin {

inline constexpr std::size_t most_workers = 1024;

/// Numbered tasks that each give one line of text.
struct Tasks {
    /// By number, whether the task is to be done.
    std::vector<bool> wanted;
    /// Runs in a worker. The line has no line end.
    std::function<std::string(std::size_t number)> perform;
    /// The line that stands for a task whose worker died of `cause`.
    std::function<std::string(std::size_t number, const std::string& cause)> line_after_crash;
    /// Runs in the caller's process, once per task, in any order.
    std::function<void(std::string_view line)> collect;

    std::size_t count() const { return static_cast<std::size_t>(std::count(wanted.begin(), wanted.end(), true)); }
};

/// The cores that this process may run on.
std::size_t usable_cores();

/// Hands the tasks to forked processes, since SystemC is not thread-safe. A worker that crashes is
/// replaced; one that is stopped from outside ends the work with a RunError. Workers die with the caller.
void run_in_workers(const Tasks& tasks, std::size_t workers);

}  // namespace soctwin
