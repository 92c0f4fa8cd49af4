#include "sim/scenario/duration.hpp"

#include <fmt/core.h>

#include "workloads/description/task_graph.hpp"

namespace soctwin {
namespace {

double work_of(const ThreadProgram& program) {
    double sum = 0;
    for (const Phase& phase : program.phases)
        sum += (phase.instructions + phase.cycles) * static_cast<double>(phase.threads * phase.repeat);
    return sum;
}

/// Unlike rates cannot be added, so one stands for the run. It depends on the workload alone, so that runs compare.
std::string leading_stream(const Workload& workload) {
    if (workload.graph) {
        const auto urgency = [](const Application& each) {
            return std::pair{each.deadline.has_value(), each.period.has_value()};
        };
        const std::vector<Application>& all = workload.graph->applications;
        return std::max_element(all.begin(), all.end(),
                                [&](const auto& a, const auto& b) { return urgency(a) < urgency(b); })
            ->name;
    }
    if (!workload.launches.empty()) return "";
    return std::max_element(workload.programs.begin(), workload.programs.end(),
                            [](const auto& a, const auto& b) { return work_of(a) < work_of(b); })
        ->name;
}

std::string read_stream(const yaml::Value& name, const Workload& workload) {
    std::vector<std::string> names;
    for (const ThreadProgram& program : workload.programs) names.push_back(program.name);
    if (workload.graph) {
        for (const Application& application : workload.graph->applications) names.push_back(application.name);
    }
    if (names.empty()) name.fail("the workload has no 'applications' or 'programs' to choose from; remove this");
    return names[name.one_of(names, "application or program")];
}

}  // namespace

void read_duration(const yaml::Fields& fields, Scenario& scenario) {
    const auto named = fields.optional("sustained_of");
    scenario.sustained_of = named ? read_stream(*named, scenario.workload) : leading_stream(scenario.workload);
    const auto duration = fields.optional("duration");
    if (!duration) return;
    scenario.duration = duration->quantity<Seconds>({1e-6, longest_time_limit.value()});
    if (fields.optional("time_limit") && scenario.time_limit < *scenario.duration)
        duration->fail(
            fmt::format("it is past the time_limit of {}; raise that, or drop it", to_text(scenario.time_limit)));
    // The run ends itself at its duration, and the limit must not come first.
    scenario.time_limit = *scenario.duration + Seconds{1};
}

}  // namespace soctwin
