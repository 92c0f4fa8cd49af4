#pragma once

#include <map>
#include <set>
#include <tuple>

#include "sim/runtime/placement.hpp"

namespace soctwin {

/// What a task's `on` names. A kind stands for the scenario's first device of that kind, so that one graph runs on many
/// platforms.
std::optional<DeviceId> find_processor(const std::string& name_or_kind, const Scenario& scenario);

/// For each of the `balanced_tasks`.
using BalancedShares = std::vector<Shares>;

struct TaskPlan {
    /// The scheduler picks one when the task is ready, unless HEFT has left only one.
    std::vector<const Placement*> options;
    std::vector<std::size_t> followers;
    /// Endless for a list of launches in a run with a duration.
    std::uint64_t repeat = 1;
    /// Its turn within a frame under HEFT.
    std::uint64_t turn = 0;
    /// Whether the scenario's split places it, rather than its own keys or a scheduler.
    bool follows_split = false;
    /// Its place among the `balanced_tasks`, if it is one.
    std::optional<std::size_t> balanced;
};

/// Any workload, lowered to commands for one platform. A list of launches is one task of one frame. Frames, repeats
/// and chunks are not unrolled, so the size does not grow with them.
class CommandGraph {
public:
    /// Throws an InputError on a cycle, or on a device that the platform lacks.
    CommandGraph(std::shared_ptr<const Program> program, const BalancedShares& balanced);
    CommandGraph(CommandGraph&&) = default;
    CommandGraph& operator=(CommandGraph&&) = delete;
    CommandGraph(const CommandGraph&) = delete;
    CommandGraph& operator=(const CommandGraph&) = delete;
    ~CommandGraph() = default;

    const Program& program() const { return *program_; }
    const TaskGraph& tasks() const { return *tasks_; }
    const TaskPlan& plan(std::size_t application, std::size_t task) const { return plans_[application][task]; }
    /// Those of the tasks that follow the scenario's split; empty if they have no one set of shares.
    const Shares& shares() const { return shares_; }
    std::size_t balanced_count() const { return balanced_count_; }
    /// No run is shorter.
    Seconds least_time() const { return least_time_; }

    /// Gives the tasks that follow the scenario's split these shares, for every kernel. Of their earlier placements,
    /// only those `in_use` stay valid. Throws an InputError if there is no such task.
    void set_shares(const Shares& shares, std::set<const Placement*> in_use);

private:
    void plan_task(const Task& task, const std::string& path, const BalancedShares& balanced, TaskPlan& plan);
    const Placement* placed(const Task& task, const DeviceSplit& split, KernelSplit kernel_split);
    void apply_heft(const std::vector<std::vector<std::size_t>>& orders);

    std::shared_ptr<const Program> program_;
    std::shared_ptr<const TaskGraph> tasks_;
    Shares shares_;
    std::size_t balanced_count_ = 0;
    /// By first launch and split: tasks with the same launches share their placements.
    std::map<std::tuple<std::size_t, SplitMethod, Shares, KernelSplit>, Placement> placements_;
    std::vector<std::vector<TaskPlan>> plans_;
    Seconds least_time_;
};

}  // namespace soctwin
