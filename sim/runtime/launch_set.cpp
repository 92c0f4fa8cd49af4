#include "sim/runtime/launch_set.hpp"

namespace soctwin {
namespace {

double runs_of(const Launch& launch, const Task& task, const Application& application) {
    return static_cast<double>(application.frames) * static_cast<double>(task.repeat) * launch.runs;
}

}  // namespace

LaunchSet launches_following_split(const Workload& workload) {
    const auto graph = task_graph_of(workload);
    std::vector<double> runs(workload.launches.size());
    for (const Application& application : graph->applications) {
        for (const Task& task : application.tasks) {
            if (!graph->follows_split(task)) continue;
            for (std::size_t i = task.first_launch; i < task.first_launch + task.launch_count; ++i)
                runs[i] += runs_of(workload.launches[i], task, application);
        }
    }
    LaunchSet launches;
    for (std::size_t launch = 0; launch < runs.size(); ++launch) {
        if (runs[launch] > 0) launches.push_back({launch, runs[launch]});
    }
    return launches;
}

bool is_balanced(const Task& task, const TaskGraph& graph, const Scenario& scenario) {
    if (scenario.workload.launches[task.first_launch].layer() != nullptr) return false;
    if (task.split) return task.split->text == name_of(SplitMethod::balanced);
    return graph.follows_split(task) && scenario.split.method == SplitMethod::balanced;
}

std::vector<LaunchSet> balanced_tasks(const Scenario& scenario) {
    const auto graph = task_graph_of(scenario.workload);
    std::vector<LaunchSet> tasks;
    for (const Application& application : graph->applications) {
        for (const Task& task : application.tasks) {
            if (!is_balanced(task, *graph, scenario)) continue;
            LaunchSet& launches = tasks.emplace_back();
            for (std::size_t i = task.first_launch; i < task.first_launch + task.launch_count; ++i)
                launches.push_back({i, runs_of(scenario.workload.launches[i], task, application)});
        }
    }
    return tasks;
}

}  // namespace soctwin
