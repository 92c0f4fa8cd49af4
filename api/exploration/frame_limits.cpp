#include "api/exploration/frame_limits.hpp"

#include <algorithm>

#include "workloads/description/task_graph.hpp"

namespace soctwin::api {

void check_frame_limits(const FrameLimits& limits, bool has_frames, bool has_deadlines) {
    if (limits.latency && !has_frames)
        throw InputError{"--max-latency: the workload has no 'applications', and so no frames; remove the limit"};
    if (limits.misses && !has_deadlines)
        throw InputError{"--max-misses: no application of the workload has a 'deadline'; add one, or remove the limit"};
}

void check_frame_limits(const FrameLimits& limits, const Workload& workload) {
    const auto& graph = workload.graph;
    const auto has_deadline = [](const Application& each) { return each.deadline.has_value(); };
    check_frame_limits(limits, graph != nullptr,
                       graph && std::any_of(graph->applications.begin(), graph->applications.end(), has_deadline));
}

std::vector<Objective> objectives_for(bool has_frames, bool has_duration) {
    std::vector<Objective> objectives{all_objectives.begin(), all_objectives.end()};
    if (has_frames) objectives.push_back(Objective::latency);
    if (has_duration) objectives.push_back(Objective::sustained);
    return objectives;
}

}  // namespace soctwin::api
