#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/units.hpp"
#include "common/yaml/node.hpp"

namespace soctwin {

struct Workload;
namespace yaml {
class Fields;
class Value;
}  // namespace yaml

struct Task {
    enum class Kind { kernels, host, transfer };

    std::string name;
    Kind kind = Kind::kernels;
    /// Among the workload's launches. Serial work and transfers are one launch of one work-item.
    std::size_t first_launch = 0;
    std::size_t launch_count = 1;
    /// In each repeat, where commands may run one several times.
    double launches_run = 1;
    std::uint64_t repeat = 1;
    /// The tasks of the same frame that must end first.
    std::vector<std::size_t> after;
    /// As written, since only a platform gives their device names a meaning.
    std::optional<yaml::Node> on;
    std::optional<yaml::Node> split;
    /// Factors on its work in successive frames, with a mean of 1. They start over at the end.
    std::vector<double> by_frame;
    Place place;

    double factor_in(std::uint64_t frame) const {
        return by_frame.empty() ? 1 : by_frame[static_cast<std::size_t>(frame % by_frame.size())];
    }
    /// Whether it leaves its placement to the scheduler or to the scenario's split.
    bool is_free() const { return kind == Kind::kernels && !on && !split; }
};

/// Tasks that run once for each frame.
struct Application {
    std::string name;
    std::vector<Task> tasks;
    std::uint64_t frames = 1;
    Seconds start;
    /// Between arrivals. Without it, a frame arrives as soon as there is room for it.
    std::optional<Seconds> period;
    /// From a frame's arrival.
    std::optional<Seconds> deadline;
    /// The most frames that are worked on at once. Later ones wait.
    std::uint64_t in_flight = 1;
    /// A frame that finds no room arrives when there is, as a game's does, and the next a period after that.
    bool skips_late_frames = false;
};

inline constexpr std::uint64_t most_frames = 10'000'000;
/// Over all tasks and frames.
inline constexpr double most_launches_run = 1e8;

enum class Scheduler { earliest_finish, heft };

/// Applications that run at once.
struct TaskGraph {
    std::vector<Application> applications;
    /// Without one, a kernel that names no device follows the scenario's split.
    std::optional<Scheduler> scheduler;

    bool follows_split(const Task& task) const { return task.is_free() && !scheduler; }
    /// Whether it is one task that runs frame after frame from time 0, as a plain workload's launches do.
    bool is_one_task() const;
    bool has_several_tasks() const;
    bool has_serial_tasks() const;
};

/// The workload's own, or for a list of launches one unnamed application whose one task runs them all. Without
/// launches it has no application.
std::shared_ptr<const TaskGraph> task_graph_of(const Workload& workload);

/// Makes each iteration a frame of one application, of which that many are worked on at once.
Workload as_frames(Workload workload, const yaml::Value& in_flight);

/// What a task's `workload` names, or holds in place.
yaml::Node load_task_workload(const yaml::Value& named);

/// Sets the workload's `graph` from its `applications`, and its `launches` to those of all the tasks.
void read_task_graph(const yaml::Fields& document, Workload& workload);

}  // namespace soctwin
