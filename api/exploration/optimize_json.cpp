#include <nlohmann/json.hpp>

#include "api/caveats_json.hpp"
#include "api/exploration/optimize.hpp"
#include "api/optional_json.hpp"
#include "api/simulation/result_json.hpp"

namespace soctwin::api {
namespace {

Json candidate_json(const OptimizeResponse& response, const CandidateSetting& candidate) {
    const Platform& platform = response.scenario.platform;
    const Setting& setting = candidate.choice.setting;
    const Score score = candidate.choice.score();
    Json json;
    for (const DeviceId device : response.space.clocked_devices()) {
        const std::string& name = platform.devices[device].name;
        json["split"][name] = response.share_of(candidate, device);
        json["frequency_mhz"][name] = in_megahertz(response.clock_of(candidate, device));
        if (response.scenario.workload.has_layers()) continue;
        for (const auto& [kernel, shares] : setting.kernel_shares) json["kernel_split"][kernel][name] = shares[device];
    }
    for (const Override& change : candidate.rerun.overrides) {
        if (change.key != "mapping") continue;
        for (const yaml::Node& stretch : change.value.children) json["mapping"][stretch.key] = stretch.text;
    }
    json.update({{"status", candidate.choice.result.status},
                 {"time_s", score.time_s},
                 {"energy_j", score.energy_j},
                 {"mean_power_w", score.energy_j / score.time_s},
                 {"edp", score.cost(Objective::edp)},
                 {"ed2p", score.cost(Objective::ed2p)},
                 {"peak_c", score.peak_c},
                 {"meets_limits", response.goal.is_met_by(score)},
                 {"command", candidate.rerun.shell_command("soctwin simulate")}});
    if (response.scenario.workload.graph)
        json.update({{"latency_p99_s", score.latency_s}, {"missed_deadlines", count_json(score.missed_deadlines)}});
    add_sustained(json, candidate.choice.result.sustained);
    for (const auto& limit : response.goal.sensor_peaks)
        json["sensor_peaks_c"][limit.first] = score.is_ok() ? score.sensors->at(limit.first).peak_c : NAN;
    if (candidate.predicted) {
        const bool has_power = !platform.processor_without_power();
        json["predicted"] = {{"time_s", candidate.predicted->time_s},
                             {"energy_j", has_power ? candidate.predicted->energy_j : NAN}};
    }
    return json;
}

Json work_groups_json(const Workload& workload) {
    Json json = Json::array();
    for (const Launch& launch : workload.launches) {
        if (launch.variant) continue;
        const std::vector local(launch.range.local.data(), launch.range.local.data() + launch.range.dimensions);
        json.push_back({{"kernel", launch.kernel}, {"local", local}});
    }
    return json;
}

}  // namespace

Json to_json(const OptimizeResponse& response) {
    const Goal& goal = response.goal;
    Json json{{"platform", response.scenario.platform.name},
              {"workload", response.scenario.workload.name},
              {"objective", name_of(goal.objective)},
              {"model", response.best().name},
              {"limits",
               {{"peak_c", or_null(goal.peak)},
                {"mean_power_w", or_null(goal.power)},
                {"deadline_s", or_null(goal.deadline)},
                {"latency_p99_s", or_null(goal.frames.latency)},
                {"missed_deadlines", or_null(goal.frames.misses)}}},
              {"simulations", response.simulations},
              {"best", candidate_json(response, response.best())},
              {"bridge_command", or_null(response.bridge_command())}};
    if (const auto command = response.split_command()) json["split_command"] = *command;
    for (const auto& [sensor, limit] : goal.sensor_peaks) json["limits"]["sensor_peaks_c"][sensor] = limit.value();
    for (const CandidateSetting& baseline : response.baselines) {
        json["baselines"][baseline.name] = candidate_json(response, baseline);
        json["baselines"][baseline.name]["gain"] = response.gain_over(baseline);
    }
    for (const CandidateSetting& model : response.models) {
        json["models"][model.name] = candidate_json(response, model);
        json["models"][model.name]["loss"] = response.loss_of(model);
    }
    json["result"] = result_json(response.scenario, response.best().choice.result);
    add_trust_json(response.trust, json);
    if (response.gain_spread) json["uncertainty"]["gain_over_top_clock"] = interval_json(*response.gain_spread);
    if (response.stream_quality) json["caveats"] = caveats_json(*response.stream_quality);
    if (response.has_chosen_work_groups) json["work_groups"] = work_groups_json(response.scenario.workload);
    return json;
}

}  // namespace soctwin::api
