#include "sim/optimize/work_groups.hpp"

#include "sim/runtime/program.hpp"
#include "workloads/description/kernel_program.hpp"

namespace soctwin {
namespace {

using Shape = std::array<std::uint64_t, 3>;

/// Every OpenCL GPU of this class takes it.
constexpr double largest_usual_group = 256;
/// A smaller gain is within the model's error, and not worth a change.
constexpr double least_gain = 0.02;

std::vector<Shape> shapes_of(const NdRange& range, std::uint64_t most_items) {
    std::vector<Shape> shapes{{1, 1, 1}};
    for (std::size_t d = 0; d < range.dimensions; ++d) {
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            Shape wider = shapes[i];
            wider.at(d) *= 2;
            if (range.global.at(d) % wider.at(d) == 0 && wider[0] * wider[1] * wider[2] <= most_items)
                shapes.push_back(wider);
        }
    }
    return shapes;
}

/// Launches a second, for a scenario of one launch.
Hertz pace_of(const Scenario& scenario) {
    const Program program{scenario};
    const Launch& launch = scenario.workload.launches.front();
    Hertz pace;
    for (const DeviceId device : scenario.devices) {
        const Hertz own = 1 / program.undisturbed_time(device, program.job(0, device, {0, launch.range.groups()}));
        pace = launch.is_splittable ? pace + own : std::max(pace, own);
    }
    return pace;
}

std::vector<bool> find_fixed_shapes(const Workload& workload, const yaml::Value& document) {
    std::vector<bool> is_fixed;
    for (std::size_t i = 0; i < workload.listed_launches; ++i) {
        const std::optional<Demand>& demand = workload.launches[i].demand;
        is_fixed.push_back(workload.has_other_ranges(i) ||
                           (demand && demand->barriers + demand->local_memory.value() > 0));
    }
    const yaml::Node& tree = document.node();
    if (tree.find("source") == nullptr && yaml::find_path(tree, "launches.0.source") == nullptr) return is_fixed;
    const KernelProgram program = read_kernel_program(document);
    for (std::size_t i = 0; i < is_fixed.size(); ++i)
        is_fixed[i] = is_fixed[i] || program.calls[i].facts.depends_on_group_size;
    return is_fixed;
}

}  // namespace

std::vector<GroupShape> choose_work_groups(const Scenario& scenario, const yaml::Value& workload) {
    if (scenario.workload.graph)
        throw InputError{"--work-groups: a task graph has none of its own; optimize the workloads that its tasks name"};
    double most_items = largest_usual_group;
    for (const DeviceId id : scenario.devices) {
        const auto* gpu = std::get_if<Gpu>(&scenario.platform.devices[id].model);
        const auto* tripipe = gpu != nullptr ? std::get_if<TripipeCore>(&gpu->core) : nullptr;
        if (tripipe != nullptr) most_items = std::min(most_items, tripipe->threads);
    }
    const std::vector<bool> is_fixed = find_fixed_shapes(scenario.workload, workload);
    std::vector<GroupShape> chosen;
    Scenario trial = scenario;
    for (std::size_t launch = 0; launch < is_fixed.size(); ++launch) {
        if (is_fixed[launch]) continue;
        trial.workload.launches = {scenario.workload.launches[launch]};
        NdRange& range = trial.workload.launches.front().range;
        const Hertz usual = pace_of(trial);
        GroupShape best{launch, range.local, least_gain};
        for (const Shape& shape : shapes_of(range, static_cast<std::uint64_t>(most_items))) {
            range.local = shape;
            const double gain = 1 - usual / pace_of(trial);
            if (gain > best.gain) best = {launch, shape, gain};
        }
        if (best.gain > least_gain) chosen.push_back(best);
    }
    return chosen;
}

}  // namespace soctwin
