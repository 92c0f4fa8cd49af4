#include "api/exploration/optimize.hpp"

#include <algorithm>

#include "api/exploration/search_problem.hpp"
#include "sim/analytic/optic.hpp"
#include "sim/analytic/two_point.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin::api {
namespace {

using analytic::OpticVariant;

/// Absent unless the model is a form of OPTiC.
std::optional<OpticVariant> optic_variant(SearchModel model) {
    switch (model) {
        case SearchModel::optic: return OpticVariant::whole;
        case SearchModel::optic_no_contention: return OpticVariant::no_contention;
        case SearchModel::optic_no_thermal: return OpticVariant::no_thermal;
        case SearchModel::twin:
        case SearchModel::two_point: break;
    }
    return std::nullopt;
}

/// Each once, and the twin among them.
std::vector<SearchModel> models_to_run(std::vector<SearchModel> asked) {
    asked.push_back(SearchModel::twin);
    std::vector<SearchModel> models;
    for (const SearchModel model : asked) {
        if (std::count(models.begin(), models.end(), model) == 0) models.push_back(model);
    }
    return models;
}

/// The caveats of the captures that are used join `quality`, and the listener hears of those that are left out.
analytic::StreamCaptures stream_captures(const OptimizeRequest& request, Quality& quality, Listener& listener) {
    if (std::none_of(request.models.begin(), request.models.end(), optic_variant))
        throw InputError{"--stream would change nothing: only the OPTiC models use it; add --model optic, or drop it"};
    const auto notice = [&quality, &listener](const Quality& own, const std::optional<std::string>& objection) {
        objection ? listener.warn(*objection) : quality.add(own);
    };
    return {*request.stream_captures, request.is_rehearsal, notice};
}

void run_models(const OptimizeRequest& request, const SearchProblem& problem, OptimizeResponse& response,
                Listener& listener) {
    std::optional<analytic::StreamCaptures> streams;
    if (request.stream_captures) {
        response.stream_quality = Quality{};
        streams = stream_captures(request, *response.stream_quality, listener);
    }
    const soctwin::Scenario& scenario = problem.scenario();
    const SearchSpace& space = problem.space();
    const std::vector<SearchModel> models = models_to_run(request.models);
    if (models.size() > 1 &&
        (space.keeps_split || space.splits_each_kernel || !scenario.workload.is_launch_list() ||
         scenario.workload.has_layers() || scenario.duration || !request.goal.sensor_peaks.empty())) {
        throw InputError{
            "the papers' models choose one split for a whole program; they take no --split, --per-kernel, task "
            "graph, threads, network, duration or limit on one sensor"};
    }
    std::optional<analytic::Optic> optic;
    for (const SearchModel model : models) {
        if (model == SearchModel::twin) {
            const Optimum optimum = soctwin::optimize(scenario, request.goal, space);
            response.simulations = optimum.simulations;
            response.models.push_back({name_of(model), optimum.best, problem.rerun(optimum.best.setting)});
            continue;
        }
        const std::optional<OpticVariant> variant = optic_variant(model);
        if (variant && !optic) optic.emplace(scenario, space, streams);
        const analytic::Prediction chosen =
            variant ? optic->choose(request.goal, *variant) : analytic::TwoPoint{scenario, space}.choose(request.goal);
        response.models.push_back(
            {name_of(model), try_setting(scenario, chosen.setting), problem.rerun(chosen.setting), chosen.score});
    }
}

Interval gain_spread(const std::vector<Score>& best, const std::vector<Score>& baseline, Objective objective) {
    std::vector<double> gains(best.size());
    for (std::size_t i = 0; i < gains.size(); ++i) gains[i] = gain_over(baseline[i], best[i], objective);
    return interval_of(std::move(gains));
}

}  // namespace

const std::vector<std::string>& search_model_names() {
    static const std::vector<std::string> names{"twin", "optic", "optic-no-contention", "optic-no-thermal",
                                                "two-point"};
    return names;
}

const std::string& name_of(SearchModel model) { return search_model_names().at(static_cast<std::size_t>(model)); }

double OptimizeResponse::share_of(const CandidateSetting& candidate, DeviceId device) const {
    const Choice& choice = candidate.choice;
    const bool is_set = !choice.setting.shares.empty() && choice.setting.kernel_shares.empty();
    if (is_set) return choice.setting.shares[device];
    return choice.result.devices.empty() ? 0 : choice.result.devices.at(scenario.platform.devices[device].name).share;
}

Hertz OptimizeResponse::clock_of(const CandidateSetting& candidate, DeviceId device) const {
    const ClockId clock = scenario.platform.devices[device].clock;
    return scenario.platform.clocks[clock].points[candidate.choice.setting.points[clock]].frequency;
}

double OptimizeResponse::gain_over(const CandidateSetting& baseline) const {
    return soctwin::gain_over(baseline.choice.score(), best().choice.score(), goal.objective);
}

double OptimizeResponse::loss_of(const CandidateSetting& model) const {
    const auto is_twin = [](const CandidateSetting& each) { return each.name == name_of(SearchModel::twin); };
    const Score twins = std::find_if(models.begin(), models.end(), is_twin)->choice.score();
    return model.choice.score().cost(goal.objective) / twins.cost(goal.objective) - 1;
}

std::optional<std::string> OptimizeResponse::bridge_command() const {
    if (!scenario.workload.is_launch_list() || scenario.workload.has_layers()) return std::nullopt;
    return best().rerun.shell_command("soctwin-bridge run");
}

std::optional<std::string> OptimizeResponse::split_command() const {
    if (scenario.workload.recorded_from.empty() || best().choice.setting.shares.empty()) return std::nullopt;
    return best().rerun.split_command(scenario.workload.recorded_from);
}

OptimizeResponse optimize(const OptimizeRequest& request, Listener& listener) {
    const SearchProblem problem{request, listener};
    OptimizeResponse response;
    response.scenario = problem.scenario();
    response.goal = request.goal;
    response.space = problem.space();
    response.has_chosen_work_groups = request.chooses_work_groups;
    run_models(request, problem, response, listener);
    const Choice& best = response.best().choice;
    if (best.score().iterations == 0)
        throw RunError{"no iteration ends within the duration at any setting; lengthen it"};
    if (!best.score().is_ok()) throw RunError{"the best setting does not finish: " + best.result.limit};

    const Baselines baselines = find_baselines(problem.scenario(), request.goal.objective, problem.space());
    const auto add_baseline = [&](const std::string& name, const Choice& choice) {
        response.baselines.push_back({name, choice, problem.rerun(choice.setting)});
        // The search of a network's mappings is local, and that of one device alone may have gone further.
        if (problem.scenario().workload.has_layers() &&
            request.goal.rank(choice.score()) < request.goal.rank(best.score()))
            response.models.front() = {response.models.front().name, choice, response.baselines.back().rerun};
    };
    if (baselines.cpu_alone) add_baseline("cpu_alone", *baselines.cpu_alone);
    if (baselines.gpu_alone) add_baseline("gpu_alone", *baselines.gpu_alone);
    if (baselines.npu_alone) add_baseline("npu_alone", *baselines.npu_alone);
    add_baseline("top_clock", baselines.top_clock);

    const LoadedScenario chosen = problem.with_setting(best.setting);
    response.trust = report_trust(chosen, best.result, request.draws, listener);
    if (response.trust.uncertainty && baselines.top_clock.score().is_ok()) {
        const yaml::Node top = problem.with_setting(baselines.top_clock.setting).document;
        response.gain_spread =
            gain_spread(response.trust.uncertainty->scores, draw_scores(top, request.draws.count, request.draws.seed),
                        request.goal.objective);
    }
    if (request.trace_sink != nullptr) soctwin::simulate(chosen.scenario, request.trace_sink);
    return response;
}

}  // namespace soctwin::api
