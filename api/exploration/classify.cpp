#include "api/exploration/classify.hpp"

#include "sim/scenario/idle_settings.hpp"

namespace soctwin::api {

ClassifyResponse classify(const ClassifyRequest& request, Listener& listener) {
    for (const char* key : {"split", "kernel_split", "mapping"}) {
        if (const Override* typed = request.scenario.overrides().find(key)) {
            throw InputError{typed->origin(), "classify tries its own 11 splits; drop this, or choose --devices"};
        }
    }
    const ScenarioSource balanced = request.scenario.with_balanced_split();
    const LoadedScenario& loaded = balanced.load(listener);
    refuse_idle_settings(loaded.document, loaded.scenario);
    if (!loaded.scenario.workload.has_kernels())
        throw InputError{"the workload has only threads, and classify splits kernels; give one with 'launches'"};
    if (!follows_split(loaded.scenario.workload)) {
        throw InputError{
            "no split would change this workload, since its scheduler or its tasks place every kernel; classify a "
            "task's workload, or add --set workload.scheduler=~"};
    }
    const SplitRuns runs = run_splits(loaded.scenario);
    SplitTimes times;
    for (std::size_t step = 0; step < times.size(); ++step)
        times.at(step) = Seconds{score_of(runs.at(step)).cost(Objective::time)};
    return {loaded.scenario, runs, soctwin::classify(times), report_trust(loaded, runs[runs.size() / 2], {}, listener)};
}

}  // namespace soctwin::api
