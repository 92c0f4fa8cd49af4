#include "sim/runtime/launch_set.hpp"

#include "workloads/description/task_graph.hpp"

namespace soctwin {
namespace {

template <typename Filter>
std::map<std::size_t, LaunchSet> launches_by_task(const TaskGraph& graph, Filter is_wanted) {
    std::map<std::size_t, LaunchSet> sets;
    for (const Application& application : graph.applications) {
        for (const Task& task : application.tasks) {
            if (!is_wanted(task)) continue;
            LaunchSet& set = sets[task.first_launch];
            set.resize(task.launch_count);
            for (std::size_t i = 0; i < set.size(); ++i) {
                set[i].launch = task.first_launch + i;
                set[i].runs += static_cast<double>(application.frames) * static_cast<double>(task.repeat);
            }
        }
    }
    return sets;
}

}  // namespace

LaunchSet launches_following_split(const Workload& workload) {
    const auto graph = task_graph_of(workload);
    LaunchSet all;
    for (const auto& entry : launches_by_task(*graph, [&](const Task& task) { return graph->follows_split(task); }))
        all.insert(all.end(), entry.second.begin(), entry.second.end());
    return all;
}

std::map<std::size_t, LaunchSet> balanced_tasks(const Scenario& scenario) {
    const auto graph = task_graph_of(scenario.workload);
    return launches_by_task(*graph, [&](const Task& task) {
        if (task.split) return task.split->text == name_of(SplitMethod::balanced);
        return graph->follows_split(task) && scenario.split.method == SplitMethod::balanced;
    });
}

}  // namespace soctwin
