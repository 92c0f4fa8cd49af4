#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/frame_options.hpp"
#include "cli/commands/optimize_report.hpp"
#include "cli/measurement_options.hpp"
#include "cli/report/report.hpp"
#include "cli/report/thinned_trace.hpp"
#include "cli/report/trips_json.hpp"
#include "common/console/scenario_flags.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "platform-models/description/readers.hpp"
#include "sim/analytic/optic.hpp"
#include "sim/analytic/two_point.hpp"
#include "sim/engine/simulate.hpp"
#include "sim/optimize/work_groups.hpp"
#include "sim/scenario/idle_settings.hpp"
#include "workloads/description/task_graph.hpp"

namespace soctwin::cli {
namespace {

using analytic::OpticVariant;

const std::vector<std::string> model_names{"twin", "optic", "optic-no-contention", "optic-no-thermal", "two-point"};

template <typename Q>
std::optional<Q> limit_after(const Arguments& arguments, const std::string& flag, yaml::Range range) {
    const auto text = arguments.value(flag);
    if (!text) return std::nullopt;
    return yaml::Value{typed_after(flag, *text)}.quantity<Q>(range);
}

Goal read_goal(const Arguments& arguments) {
    const yaml::Node objective = typed_after("--objective", arguments.value("--objective").value_or("time"));
    return {static_cast<Objective>(
                yaml::Value{objective}.one_of({"time", "energy", "edp", "ed2p", "latency"}, "objective")),
            limit_after<Celsius>(arguments, "--max-temperature", plausible_temperature),
            limit_after<Watts>(arguments, "--max-power", yaml::positive),
            limit_after<Seconds>(arguments, "--deadline", yaml::positive), read_frame_limits(arguments)};
}

/// A search on a figure that no run has would crown whichever setting came first.
void refuse_unknown_figures(const Goal& goal, const Scenario& scenario) {
    const auto& graph = scenario.workload.graph;
    const auto has_deadline = [](const Application& each) { return each.deadline.has_value(); };
    check_frame_limits(goal.frames, graph != nullptr,
                       graph && std::any_of(graph->applications.begin(), graph->applications.end(), has_deadline));
    if (goal.objective == Objective::latency && !graph)
        throw InputError{"--objective latency: the workload has no 'applications', and so no frames; choose time"};
    const bool minimises_energy = goal.objective != Objective::time && goal.objective != Objective::latency;
    for (const std::size_t device : scenario.platform.unpowered) {
        if (device == scenario.platform.processor_count() || (!minimises_energy && !goal.power)) continue;
        throw InputError{
            fmt::format("{0}: the energy is unknown, because {1} states no power; give it "
                        "'devices.{2}.power' in the platform, or optimise for time alone",
                        minimises_energy ? fmt::format("--objective {}", name_of(goal.objective)) : "--max-power",
                        quote(scenario.platform.devices[device].name), scenario.platform.devices[device].name)};
    }
}

/// A limit on a temperature that the work cannot raise would be met by every setting.
void refuse_unseen_heat(const Platform& platform, const std::vector<std::size_t>& working) {
    if (platform.thermal.sensors.empty()) {
        throw InputError{
            fmt::format("--max-temperature limits the hottest sensor, and {} has none; add "
                        "'thermal.sensors' to the platform, or drop the limit",
                        quote(platform.name))};
    }
    for (const std::size_t index : working) {
        const Device& device = platform.devices[index];
        if (!device.heats.empty() && platform.states_power(index)) continue;
        throw InputError{fmt::format(
            "--max-temperature cannot be checked, because {} heats nothing; give it 'devices.{}.{}' in the platform",
            quote(device.name), device.name, device.heats.empty() ? "heats" : "power")};
    }
}

/// The twin is always among them, since it prices the others' choices.
std::vector<std::string> read_models(const Arguments& arguments) {
    const std::string text = arguments.value("--model").value_or("twin");
    if (text == "all") return model_names;
    std::vector<std::string> valid = model_names;
    valid.emplace_back("all");
    std::vector<std::string> models;
    for (const std::string& name : split(text + ",twin", ',')) {
        if (yaml::Value{typed_after("--model", name)}.one_of(valid, "model") == model_names.size()) return model_names;
        if (std::count(models.begin(), models.end(), name) == 0) models.push_back(name);
    }
    return models;
}

/// What is typed with --split, --freq or --governor stays; what the file says of them is only a start.
OptimizeReport pose_problem(const Arguments& arguments, const LoadedScenario& loaded) {
    OptimizeReport report{loaded.scenario, read_goal(arguments), {loaded.scenario.devices}, arguments};
    const Platform& platform = report.scenario.platform;
    refuse_unknown_figures(report.goal, report.scenario);
    const Overrides overrides = read_overrides(arguments);
    SearchSpace& space = report.space;
    space.keeps_split = overrides.find("split") || loaded.scenario.workload.graph;
    if (const auto own_shares = overrides.find("kernel_split"); own_shares && !space.keeps_split) {
        throw InputError{own_shares->origin(),
                         "the search would replace kernel_split; keep it by adding --split with the other kernels' "
                         "shares, or drop it"};
    }
    space.splits_each_kernel = arguments.has("--per-kernel");
    if (space.keeps_split && space.splits_each_kernel)
        throw InputError{"--per-kernel chooses shares, so it takes neither --split nor a task graph"};
    const std::vector<double>& shares = loaded.scenario.split.shares;
    std::vector<std::size_t> devices;
    for (std::size_t i = 0; i < shares.size(); ++i) {
        const bool is_listed = std::count(space.devices.begin(), space.devices.end(), i) > 0;
        if (shares[i] > 0 || (is_listed && !space.keeps_split)) devices.push_back(i);
    }
    if (!shares.empty() && !loaded.scenario.workload.graph) space.devices = devices;
    if (report.goal.peak) refuse_unseen_heat(platform, space.devices);
    for (const Device& device : platform.devices) {
        const yaml::Node* frequency = yaml::find_path(loaded.document, "frequency." + device.name);
        if (frequency != nullptr && frequency->place.is_typed()) space.pinned_clocks.push_back(device.clock);
        const yaml::Node* governor = yaml::find_path(loaded.document, "governor." + device.name);
        if (governor == nullptr || governor->text == "performance") continue;
        if (!governor->place.is_typed()) {
            report.overridden_governors.push_back(platform.clocks[device.clock].name);
        } else if (governor->text == "powersave") {
            space.pinned_clocks.push_back(device.clock);
            report.powersave_clocks.push_back(device.clock);
        }
    }
    return report;
}

LoadedScenario with_setting(const LoadedScenario& loaded, const OptimizeReport& report, const Setting& setting) {
    LoadedScenario changed{loaded.document, {}};
    if (!setting.shares.empty()) {
        for (const char* key : {"devices", "kernel_split"}) changed.document.erase(key);
    }
    changed.document = resolve_scenario_document(changed.document, read_overrides(report.flags(setting)));
    changed.scenario = read_scenario(yaml::Value{changed.document});
    return changed;
}

/// The caveats of the captures that are used join `quality`.
std::optional<analytic::StreamCaptures> stream_captures(const Arguments& arguments, Quality& quality) {
    const auto folder = arguments.value("--stream");
    if (!folder) return std::nullopt;
    const std::vector<std::string> models = read_models(arguments);
    if (std::none_of(models.begin(), models.end(), [](const std::string& name) { return starts_with(name, "optic"); }))
        throw InputError{"--stream would change nothing: only the OPTiC models use it; add --model optic, or drop it"};
    const auto notice = [&quality](const Quality& own, const std::optional<std::string>& objection) {
        objection ? warn(*objection) : quality.add(own);
    };
    return analytic::StreamCaptures{*folder, arguments.has("--rehearsal"), notice};
}

void run_models(const Arguments& arguments, const std::optional<analytic::StreamCaptures>& streams,
                OptimizeReport& report) {
    const Scenario& scenario = report.scenario;
    const std::vector<std::string> names = read_models(arguments);
    if (names.size() > 1 && (report.space.keeps_split || report.space.splits_each_kernel)) {
        throw InputError{
            "the papers' models choose one split for a whole program; they take no --split, --per-kernel or task "
            "graph"};
    }
    std::optional<analytic::Optic> optic;
    for (const std::string& name : names) {
        if (name == "twin") {
            const Optimum optimum = optimize(scenario, report.goal, report.space);
            report.simulations = optimum.simulations;
            report.models.push_back({name, optimum.best});
            continue;
        }
        if (name != "two-point" && !optic) optic.emplace(scenario, report.space, streams);
        const OpticVariant ablation =
            name == "optic-no-thermal" ? OpticVariant::no_thermal : OpticVariant::no_contention;
        const analytic::Prediction chosen =
            name == "two-point" ? analytic::TwoPoint{scenario, report.space}.choose(report.goal)
                                : optic->choose(report.goal, name == "optic" ? OpticVariant::whole : ablation);
        report.models.push_back({name, try_setting(scenario, chosen.setting), chosen.score});
    }
}

Interval gain_spread(const std::vector<Score>& best, const std::vector<Score>& baseline, Objective objective) {
    std::vector<double> gains(best.size());
    for (std::size_t i = 0; i < gains.size(); ++i) gains[i] = gain_over(baseline[i], best[i], objective);
    return interval_of(std::move(gains));
}

/// The flags with a --set for each work-group shape that gains, so that every printed command carries it.
Arguments with_work_groups(Arguments arguments) {
    for (const Override& setting : read_overrides(arguments)) {
        if (is_at_or_below(setting.key, "workload.launches") && setting.key.find(".local") != std::string::npos)
            throw InputError{setting.origin(), "this conflicts with --work-groups, which chooses 'local'; keep one"};
    }
    const yaml::Node document =
        load_scenario_document(arguments.value("SCENARIO").value_or(""), read_overrides(arguments));
    const Scenario scenario = read_scenario(yaml::Value{document});
    const yaml::Node& workload = *document.find("workload");
    std::vector<std::string> settings = arguments.values("--set");
    for (const GroupShape& shape : choose_work_groups(scenario, yaml::Value{workload})) {
        std::vector<std::string> sizes(scenario.workload.launches[shape.launch].range.dimensions);
        for (std::size_t d = 0; d < sizes.size(); ++d) sizes[d] = std::to_string(shape.local.at(d));
        const bool is_listed = workload.find("launches")->kind == yaml::Node::Kind::list;
        settings.push_back(fmt::format("workload.launches{}.local=[{}]",
                                       is_listed ? "." + std::to_string(shape.launch) : "", join(sizes, ",")));
    }
    if (!settings.empty()) arguments.add("--set", settings);
    return arguments;
}

void report_work_groups(const Scenario& scenario, Json& json, std::string& text) {
    Table table{"ll"};
    for (const Launch& launch : scenario.workload.launches) {
        const Json local = std::vector(launch.range.local.data(), launch.range.local.data() + launch.range.dimensions);
        json["work_groups"].push_back({{"kernel", launch.kernel}, {"local", local}});
        table.add({launch.kernel, local.dump()});
    }
    text += "\nWork-groups\n" + table.text("  ");
}

int run(const Arguments& typed) {
    const Arguments arguments = typed.has("--work-groups") ? with_work_groups(typed) : typed;
    // Beside a file's shares, --devices would be refused as changing nothing.
    const Overrides overrides = read_overrides(arguments);
    Arguments loading = arguments;
    const bool chooses_devices = overrides.find("devices") || overrides.find("platform.runtime.devices");
    if (chooses_devices && !overrides.find("split")) loading.add("--split", {"balanced"});
    const LoadedScenario loaded = load_scenario(loading);
    const Draws draws = read_draws(arguments, loaded.document);
    const Report page{arguments};
    OptimizeReport report = pose_problem(loaded.scenario.workload.graph ? loading : arguments, loaded);
    if (!report.overridden_governors.empty()) {
        const Arguments flags = report.flags({report.scenario.conditions.requested_points});
        const yaml::Node steady = resolve_scenario_document(loaded.document, read_overrides(flags));
        report.scenario = read_scenario(yaml::Value{steady});
        refuse_idle_settings(steady, report.scenario);
    }
    Quality quality;
    run_models(arguments, stream_captures(arguments, quality), report);
    if (!report.best().score().is_ok())
        throw RunError{"the best setting does not finish: " + report.best().result.status.cause};

    const Baselines baselines = find_baselines(report.scenario, report.goal.objective, report.space);
    if (baselines.cpu_alone) report.baselines.push_back({"cpu_alone", *baselines.cpu_alone});
    if (baselines.gpu_alone) report.baselines.push_back({"gpu_alone", *baselines.gpu_alone});
    report.baselines.push_back({"top_clock", baselines.top_clock});
    const TrustReport trust{with_setting(loaded, report, report.best().setting), report.best().result, draws};
    if (draws.count > 0 && baselines.top_clock.score().is_ok()) {
        const yaml::Node top = with_setting(loaded, report, baselines.top_clock.setting).document;
        report.gain_spread =
            gain_spread(trust.drawn(), draw_scores(top, draws.count, draws.seed), report.goal.objective);
    }
    Json json = optimize_json(report, trust);
    if (arguments.has("--stream")) json["caveats"] = caveats_json(quality);
    if (page.is_wanted()) {
        ThinnedTrace drawn;
        simulate(with_setting(loaded, report, report.best().setting).scenario, &drawn);
        page.write({{"kind", "optimize"},
                    {"result", json},
                    {"trips", trips_json(report.scenario.platform)},
                    {"trace", drawn.json()}});
    }
    std::string text = caveats_text(quality) + optimize_summary(report, trust);
    if (arguments.has("--work-groups")) report_work_groups(report.scenario, json, text);
    if (arguments.has("--json")) {
        print_json(json);
    } else {
        print(text);
    }
    if (report.goal.is_met_by(report.best().score())) return 0;
    throw RunError{report.models.front().predicted ? "the twin says that the model's choice breaks a limit"
                                                   : "no setting was found within the limits; the nearest is shown"};
}

}  // namespace

Command optimize_command() {
    using Kind = Option::Kind;
    return {
        "optimize", "Find the best split and clocks; those given with --split or --freq stay",
        "soctwin optimize exynos5422 --objective time\n"
        "soctwin optimize exynos5422 --objective energy --devices little,big,gpu --deadline 25s\n"
        "soctwin optimize exynos5422 --model all",
        with_scenario_options({
            {"--objective", Kind::value, "NAME", "time (the default), energy, edp, ed2p, or a task graph's latency"},
            {"--max-temperature", Kind::value, "T", "A limit on the hottest sensor, like 70C"},
            {"--max-power", Kind::value, "P", "A limit on the mean power, like 3.5W"},
            {"--deadline", Kind::value, "TIME", "A limit on the time, like 25s"},
            max_latency_option(),
            max_misses_option(),
            {"--per-kernel", Kind::flag, "", "Give each kernel shares of its own"},
            {"--work-groups", Kind::flag, "", "First choose each launch's work-group size, in powers of two"},
            {"--model", Kind::value, "NAMES", join(model_names) + ", or all"},
            {"--stream", Kind::value, "DIR", "Captured STREAM runs for OPTiC's contention model; simulated without"},
            needing("--stream", rehearsal_option()),
            uncertainty_option(),
            needing("--uncertainty", seed_option()),
            report_option(),
            json_option(),
        }),
        run};
}

}  // namespace soctwin::cli
