#include "api/exploration/optimize.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/frame_options.hpp"
#include "cli/commands/optimize_summary.hpp"
#include "cli/console_listener.hpp"
#include "cli/measurement_options.hpp"
#include "cli/report/report.hpp"
#include "cli/report/thinned_trace.hpp"
#include "cli/report/trips_json.hpp"
#include "cli/scenario_arguments.hpp"
#include "cli/trust_output.hpp"
#include "common/text/strings.hpp"
#include "platform-models/description/readers.hpp"

namespace soctwin::cli {
namespace {

template <typename Q>
std::optional<Q> limit_after(const Arguments& arguments, const std::string& flag, yaml::Range range) {
    const auto text = arguments.value(flag);
    if (!text) return std::nullopt;
    return yaml::Value{typed_after(flag, *text)}.quantity<Q>(range);
}

/// "70C" is for the hottest sensor, and "skin=43C" for that one.
void read_temperature_limits(const Arguments& arguments, Goal& goal) {
    for (const std::string& text : arguments.values("--max-temperature")) {
        for (const std::string& limit : text.find('=') != std::string::npos ? split(text, ',') : std::vector{text}) {
            const std::size_t sign = limit.find('=');
            const bool is_named = sign != std::string::npos;
            const yaml::Node written =
                yaml::typed_scalar(is_named ? limit.substr(sign + 1) : limit, "--max-temperature " + limit);
            const auto peak = yaml::Value{written}.quantity<Celsius>(plausible_temperature);
            const bool is_second = is_named ? !goal.sensor_peaks.emplace(limit.substr(0, sign), peak).second
                                            : std::exchange(goal.peak, peak).has_value();
            if (is_second) yaml::Value{written}.fail("that sensor has a limit already; keep one");
        }
    }
}

Goal read_goal(const Arguments& arguments) {
    const yaml::Node objective = typed_after("--objective", arguments.value("--objective").value_or("time"));
    Goal goal{static_cast<Objective>(yaml::Value{objective}.one_of(
                  {"time", "energy", "edp", "ed2p", "latency", "sustained", "throughput"}, "objective")),
              std::nullopt, limit_after<Watts>(arguments, "--max-power", yaml::positive),
              limit_after<Seconds>(arguments, "--deadline", yaml::positive), read_frame_limits(arguments)};
    read_temperature_limits(arguments, goal);
    return goal;
}

std::vector<api::SearchModel> read_models(const std::string& text) {
    const std::size_t count = api::search_model_names().size();
    std::vector<std::string> valid = api::search_model_names();
    valid.emplace_back("all");
    std::vector<api::SearchModel> models;
    for (const std::string& name : split(text, ',')) {
        const std::size_t index = yaml::Value{typed_after("--model", name)}.one_of(valid, "model");
        if (index == count) return read_models(join(api::search_model_names(), ","));
        models.push_back(static_cast<api::SearchModel>(index));
    }
    return models;
}

api::OptimizeRequest read_optimize_request(const Arguments& arguments) {
    api::OptimizeRequest request{read_scenario_source(arguments)};
    request.draws = read_draws(arguments);
    request.goal = read_goal(arguments);
    if (const auto text = arguments.value("--model")) request.models = read_models(*text);
    request.splits_each_kernel = arguments.has("--per-kernel");
    request.chooses_work_groups = arguments.has("--work-groups");
    request.stream_captures = arguments.value("--stream");
    request.is_rehearsal = arguments.has("--rehearsal");
    return request;
}

int run_optimize(const Arguments& arguments) {
    api::OptimizeRequest request = read_optimize_request(arguments);
    const Report page{arguments};
    ThinnedTrace drawn;
    if (page.is_wanted()) request.trace_sink = &drawn;

    ConsoleListener listener;
    const api::OptimizeResponse response = api::optimize(request, listener);
    if (page.is_wanted()) {
        page.write({{"kind", "optimize"},
                    {"result", api::to_json(response)},
                    {"trips", trips_json(response.scenario.platform)},
                    {"trace", drawn.json()}});
    }
    print_result(arguments.has("--json"), api::to_json(response),
                 caveats_text(response.stream_quality.value_or(Quality{})) + optimize_summary(response));
    if (response.goal.is_met_by(response.best().choice.score())) return 0;
    throw RunError{response.best().predicted ? "the twin says that the model's choice breaks a limit"
                                             : "no setting was found within the limits; the nearest is shown"};
}

}  // namespace

Command optimize_command() {
    using Kind = Option::Kind;
    return {
        "optimize", "Find the best split and clocks; those given with --split or --freq stay",
        "soctwin optimize exynos5422 --objective time\n"
        "soctwin optimize exynos5422 --objective energy --devices little,big,gpu --deadline 25s\n"
        "soctwin optimize exynos5422 --duration 10min --objective sustained --max-temperature gpu=60C\n"
        "soctwin optimize --platform rock-pi-4 --workload model.onnx --objective throughput\n"
        "soctwin optimize exynos5422 --model all",
        with_scenario_options({
            {"--objective", Kind::value, "NAME",
             "time (the default), energy, edp, ed2p, latency, throughput, or sustained with --duration"},
            {"--max-temperature", Kind::values, "T",
             "A limit on the hottest sensor, like 70C, or on one, like skin=43C"},
            {"--max-power", Kind::value, "P", "A limit on the mean power, like 3.5W"},
            {"--deadline", Kind::value, "TIME", "A limit on the time, like 25s"},
            max_latency_option(),
            max_misses_option(),
            {"--per-kernel", Kind::flag, "", "Give each kernel shares of its own"},
            {"--work-groups", Kind::flag, "", "First choose each launch's work-group size, in powers of two"},
            {"--model", Kind::value, "NAMES", join(api::search_model_names()) + ", or all"},
            {"--stream", Kind::value, "DIR", "Captured STREAM runs for OPTiC's contention model; simulated without"},
            needing("--stream", rehearsal_option()),
            uncertainty_option(),
            needing("--uncertainty", seed_option()),
            report_option(),
            json_option(),
        }),
        run_optimize};
}

}  // namespace soctwin::cli
