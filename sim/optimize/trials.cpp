#include "sim/optimize/trials.hpp"

#include "sim/engine/simulate.hpp"

namespace soctwin {
namespace {

Result simulate_within_limit(const Scenario& scenario) {
    try {
        Result result = simulate(scenario);
        for (const char* key : {"frequency", "split"}) refuse_if_steered(result, key);
        return result;
    } catch (const RunTooLong& error) {
        Result refused;
        refused.status = "time_limit";
        refused.time_s = refused.energy_j = NAN;
        refused.limit = error.what();
        return refused;
    }
}

}  // namespace

Choice::Choice(Setting tried, Result simulated)
    : setting{std::move(tried)}, result{std::move(simulated)}, figures{score_of(result)} {
    figures.sensors = std::make_shared<const decltype(result.sensors)>(result.sensors);
}

Choice try_setting(Scenario scenario, const Setting& setting) {
    apply(setting, scenario);
    return {setting, simulate_within_limit(scenario)};
}

const Choice& Trials::run(const Setting& setting) {
    const Setting applied = keeps_split_ ? Setting{setting.points} : setting;
    scenario_.split = own_split_;
    scenario_.kernel_shares = own_kernel_shares_;
    apply(applied, scenario_);
    DealtGroups dealt;
    if (!applied.shares.empty()) {
        for (const Launch& launch : scenario_.workload.launches)
            add_dealt_groups(dealt, launch, scenario_.shares_of(launch, setting.shares));
    }
    const auto [entry, is_new] = runs_.try_emplace({setting.points.values(), std::move(dealt)});
    Choice& choice = entry->second;
    if (!is_new) return choice;
    choice = {applied, simulate_within_limit(scenario_)};
    if (best_ == nullptr || goal_.rank(choice.score()) < best_rank()) best_ = &choice;
    return choice;
}

}  // namespace soctwin
