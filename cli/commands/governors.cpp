#include "api/exploration/governors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/frame_options.hpp"
#include "cli/console_listener.hpp"
#include "cli/report/report.hpp"
#include "cli/report/thinned_trace.hpp"
#include "cli/report/trips_json.hpp"
#include "cli/result_output.hpp"
#include "cli/scenario_arguments.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"

namespace soctwin::cli {
namespace {

using api::GovernorRun;

std::string verdict_text(const api::GovernorsResponse& response) {
    const GovernorRun* fastest = response.best(Objective::time);
    if (fastest == nullptr) return "";
    const auto named = [&](Objective objective) {
        const GovernorRun* best = response.best(objective);
        if (best == nullptr) return std::string{"unknown"};
        // Runs that all keep a rate differ only by where the duration cuts them off.
        constexpr double same_rate = 1e-3;
        const auto is_level = [&](const GovernorRun& run) {
            return std::abs(score_of(run.result).cost(objective) / score_of(best->result).cost(objective) - 1) <
                   same_rate;
        };
        const bool is_tie =
            best->result.sustained && std::count_if(response.runs.begin(), response.runs.end(), is_level) > 1;
        return is_tie ? std::string{"a tie"} : printable(best->name());
    };
    std::string text;
    if (const double fewest = score_of(fastest->result).missed_deadlines; !std::isnan(fewest)) {
        text = fewest == 0 ? "Of those that miss no deadline:\n"
                           : fmt::format("All miss deadlines. Of those that miss the fewest, {:.0f}:\n", fewest);
    }
    if (fastest->result.sustained)
        text += "Highest sustained rate: " + named(Objective::sustained) + ".\nFor each iteration: ";
    text += fmt::format("Fastest: {}. Least energy: {}. Least energy x time: {}.", named(Objective::time),
                        named(Objective::energy), named(Objective::edp));
    return text + (fastest->result.applications.empty() ? "" : " Least latency: " + named(Objective::latency) + ".");
}

std::vector<std::string> run_cells(const GovernorRun& run, const GovernorRun& first,
                                   const std::vector<DeviceId>& devices) {
    const Result& result = run.result;
    const Score score = score_of(result);
    const Score baseline = score_of(first.result);
    const auto change = [&](double ratio) {
        return &run != &first && std::isfinite(ratio) ? change_text(ratio - 1) : "";
    };
    Seconds throttled;
    for (const auto& device : result.devices) throttled = std::max(throttled, Seconds{device.second.throttled_s});
    std::vector<std::string> cells{
        run.name(),
        pace_text(score),
        change(result.sustained ? score.sustained_hz / baseline.sustained_hz : score.time_s / baseline.time_s),
        figure_text(score.cost(Objective::energy), Dimension::energy),
        change(score.cost(Objective::energy) / baseline.cost(Objective::energy)),
        !result.sensors.empty() ? fmt::format("{:.0f} C", score.peak_c) : "-",
        throttled > Seconds{} ? to_text(throttled, 3) : "-"};
    if (run.loaded.scenario.workload.graph) add_frame_cells(score, cells);
    for (const DeviceId device : devices)
        cells.push_back(fmt::format(
            "{:.0f} MHz", result.devices.at(run.loaded.scenario.platform.devices[device].name).mean_frequency_mhz));
    return cells;
}

std::string comparison_text(const api::GovernorsResponse& response) {
    const std::vector<DeviceId>& devices = response.devices;
    const Scenario& scenario = response.runs.front().loaded.scenario;
    const GovernorRun& first = response.runs.front();
    std::vector<std::string> costs;
    add_cost_headings(scenario.duration.has_value(), costs);
    std::vector<std::string> heading{
        first.governor.empty() ? "Scheduler" : "Governor", costs[0], "", costs[1], "", costs[2], "Throttled"};
    if (scenario.workload.graph) add_frame_headings(heading);
    std::vector<std::string> ceilings;
    for (const DeviceId id : devices) {
        const Device& device = scenario.platform.devices[id];
        heading.push_back(device.name);
        std::size_t ceiling = 0;
        for (const GovernorRun& run : response.runs)
            ceiling = std::max(ceiling, run.loaded.scenario.conditions.requested_points[device.clock]);
        ceilings.push_back(device.name + " up to " +
                           to_text(scenario.platform.clocks[device.clock].points[ceiling].frequency));
    }
    Table table{"l" + std::string(heading.size() - 1, 'r')};
    table.add(heading);
    std::string causes;
    for (const GovernorRun& run : response.runs) {
        if (run.result.is_finished()) {
            table.add(run_cells(run, first, devices));
            for (const ExceededLimit& limit : run.result.exceeded_limits)
                causes += printable(run.name()) + ": " + limit.text + "\n";
        } else {
            table.add({run.name(), run.result.status});
            causes += printable(run.name() + ": " + run.result.limit) + "\n";
        }
    }
    return fmt::format("{} on {} (simulated), {}\n\n{}\n{}{}{}\n", printable(scenario.workload.name),
                       printable(scenario.platform.name), join(ceilings), table.text(),
                       unknown_power_text(scenario.platform), causes, verdict_text(response));
}

/// The runs' traces for the page. Each is cut to its share as the next begins, so only one is held at full size.
class GovernorTraces {
public:
    TraceSink* next(std::size_t runs) {
        keep_latest();
        share_ = 1 / static_cast<double>(runs);
        return &latest_.emplace();
    }

    Json finish() {
        keep_latest();
        return std::move(traces_);
    }

private:
    void keep_latest() {
        if (latest_) traces_.push_back(latest_->json_without_lanes(share_));
        latest_.reset();
    }

    std::optional<ThinnedTrace> latest_;
    double share_ = 1;
    Json traces_ = Json::array();
};

int run_governors(const Arguments& arguments) {
    api::GovernorsRequest request{read_scenario_source(arguments)};
    if (const auto names = arguments.value("--on")) request.devices = split(*names, ',');
    if (const auto names = arguments.value("--try")) request.governors = split(*names, ',');
    if (const auto names = arguments.value("--schedulers")) request.schedulers = split(*names, ',');
    ConsoleListener listener;
    // The inputs are read first, so that a page which names one of them is refused as such.
    const Platform& platform = request.scenario.load(listener).scenario.platform;
    const Report page{arguments};
    GovernorTraces traces;
    if (page.is_wanted()) request.next_trace_sink = [&](std::size_t runs) { return traces.next(runs); };

    const api::GovernorsResponse response = api::compare_governors(request, listener);
    const Json json = api::to_json(response);
    page.write({{"kind", "governors"}, {"result", json}, {"trips", trips_json(platform)}, {"traces", traces.finish()}});
    print_result(arguments.has("--json"), json, comparison_text(response));
    const auto has_finished = [](const GovernorRun& each) { return each.result.is_finished(); };
    return std::any_of(response.runs.begin(), response.runs.end(), has_finished) ? 0 : 1;
}

}  // namespace

Command governors_command() {
    return {"governors", "Compare frequency governors and CPU schedulers on one scenario",
            "soctwin governors exynos5422 --freq big=2GHz --report governors.html\n"
            "soctwin governors exynos5422 --on gpu,dram\n"
            "soctwin governors exynos5422 --on big --try schedutil,./mine.so\n"
            "soctwin governors phone --duration 1min --schedulers cfs,eas",
            with_scenario_options(
                {{"--on", Option::Kind::value, "DEVICES", "Whose governor changes; by default every CPU's"},
                 {"--try", Option::Kind::value, "GOVERNORS",
                  "Names or plug-ins, the baseline first; by default all that fit"},
                 {"--schedulers", Option::Kind::value, "NAMES",
                  "cfs, eas or plug-ins. Without --try or --on, the scenario's governors stay"},
                 report_option(),
                 json_option()}),
            run_governors};
}

}  // namespace soctwin::cli
