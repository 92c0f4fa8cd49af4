#include "sim/optimize/classify.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/text/strings.hpp"
#include "sim/engine/simulate.hpp"
#include "sim/runtime/share_search.hpp"

namespace soctwin {
namespace {

Shares side_alone(Scenario scenario, DeviceKind kind) {
    std::vector<DeviceId>& devices = scenario.devices;
    const auto is_other = [&](DeviceId device) { return scenario.platform.devices[device].kind() != kind; };
    devices.erase(std::remove_if(devices.begin(), devices.end(), is_other), devices.end());
    if (devices.empty()) {
        throw InputError{
            fmt::format("classify compares a CPU with a GPU, and no device in use is a {}; choose both "
                        "with --devices, from: {}",
                        name_of(kind), join(scenario.platform.processor_names()))};
    }
    const Program program{scenario};
    WorkForecast forecast{program};
    return fastest_shares(forecast, launches_following_split(scenario.workload), devices);
}

}  // namespace

SplitRuns run_splits(Scenario scenario) {
    scenario.kernel_shares.clear();
    const Shares cpu = side_alone(scenario, DeviceKind::cpu);
    const Shares gpu = side_alone(scenario, DeviceKind::gpu);
    scenario.split = {SplitMethod::shares, cpu};
    SplitRuns runs;
    for (std::size_t step = 0; step < runs.size(); ++step) {
        const double on_cpu = static_cast<double>(step) / (runs.size() - 1);
        for (const DeviceId i : cpu.ids()) scenario.split.shares[i] = on_cpu * cpu[i] + (1 - on_cpu) * gpu[i];
        const Result& result = runs.at(step) = simulate(scenario);
        refuse_if_steered(result, "split");
        if (result.sustained && std::isnan(result.sustained->mean_hz))
            throw RunError{
                fmt::format("with {:.0f} % on the CPU no iteration ends in time; lengthen the duration", 100 * on_cpu)};
        if (!result.is_finished()) {
            throw RunError{fmt::format("with {:.0f} % on the CPU: {}", 100 * on_cpu, result.limit)};
        }
    }
    return runs;
}

}  // namespace soctwin
