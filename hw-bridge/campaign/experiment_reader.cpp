#include <fmt/core.h>

#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/load.hpp"
#include "hw-bridge/campaign/campaign.hpp"

namespace soctwin::bridge {
namespace {

using yaml::Node;

constexpr yaml::Range up_to_a_week{0, 7 * 86'400};
/// The guess at a run's length when the file gives none.
constexpr Seconds usual_run{10};

void lay_sizes_over(Node& workload, const yaml::Fields& fields) {
    std::vector<std::string> names;
    for (const yaml::Value& size : yaml::Fields{yaml::Value{workload}}.entries("sizes")) names.push_back(size.key());
    for (const yaml::Value& size : fields.entries("sizes")) {
        yaml::set_path(workload, "sizes." + names[size.key_among(names, "size")], size.node());
    }
    if (const auto iterations = fields.optional("iterations")) workload.put("iterations", iterations->node());
}

void read_run(const yaml::Fields& fields, const CampaignFile& file, Experiment& experiment) {
    Node scenario = Node::map();
    scenario.place = fields.self().place();
    scenario.put("platform", Node::map());
    for (const char* key : {"workload", "split", "devices", "layout", "frequency", "governor"}) {
        if (const auto value = fields.optional(key)) scenario.put(key, value->node());
    }
    scenario = resolve_scenario_document(std::move(scenario));
    scenario.put("platform", file.platform_document);
    lay_sizes_over(*scenario.find("workload"), fields);
    experiment.run = std::make_shared<RunPlan>(read_run_plan(std::move(scenario)));
    experiment.devices = experiment.run->devices;
    if (const auto count = fields.optional("warm_up")) experiment.warm_up = count->whole(0, 1'000'000);
}

void read_load(const yaml::Fields& fields, const CampaignFile& file, const Board& board, Experiment& experiment) {
    const yaml::Value load = fields.required("load");
    Node document =
        yaml::load_extended(locate(microbenchmark_folder, load.text(), load.place()), microbenchmark_folder);
    lay_sizes_over(document, fields);
    const auto added = std::make_shared<Load>(Load{read_microbenchmark(std::move(document)), {}});
    experiment.loads.push_back(added);

    std::vector<std::string> names = file.platform.processor_names();
    for (const Cluster& cluster : added->benchmark.native != nullptr ? board.clusters : std::vector<Cluster>{}) {
        for (const int cpu : cluster.cpus) names.push_back(board.core_name(cpu));
    }
    for (const yaml::Value& device : fields.required("devices").one_or_more()) {
        if (!file.platform.is_empty()) device.one_of(names, "device");
        const auto is_it = [&](const Cluster& cluster) { return cluster.name == device.text(); };
        if (added->benchmark.graphics &&
            (!added->devices.empty() || std::any_of(board.clusters.begin(), board.clusters.end(), is_it)))
            device.fail("a graphics load runs on one GPU; name that alone");
        for (const std::string& earlier : experiment.devices) {
            if (earlier != device.text() && earlier != board.cluster_of(device.text()) &&
                board.cluster_of(earlier) != device.text())
                continue;
            device.fail(fmt::format("{} overlaps {}; name each core once", quote(device.text()), quote(earlier)));
        }
        experiment.devices.push_back(device.text());
        added->devices.push_back(device.text());
    }
}

}  // namespace

std::vector<std::string> clocked_devices(const Experiment& experiment, const Board& board) {
    std::vector<std::string> devices;
    for (const std::string& device : experiment.devices) devices.push_back(board.cluster_of(device));
    return devices;
}

Experiment read_experiment(const yaml::Value& value, const CampaignFile& file, const Board& board) {
    const yaml::Fields fields =
        value.fields({"name",    "description", "each",  "repeats",    "role",    "load",      "workload", "devices",
                      "split",   "layout",      "sizes", "iterations", "warm_up", "frequency", "governor", "fan",
                      "cool_to", "cool_limit",  "lead",  "duration",   "rest",    "beside"});
    Experiment experiment;
    if (const auto role = fields.optional("role"))
        experiment.role = role->one_of({"fit", "check"}, "role") == 0 ? "fit" : "check";
    experiment.clocks = read_clock_requests(fields, file.platform);
    if (const auto fan = fields.optional("fan")) experiment.fan = fan->fraction();
    if (const auto target = fields.optional("cool_to"))
        experiment.cool_to = target->quantity<Celsius>(stop_temperatures);
    fields.read("cool_limit", experiment.cool_limit, up_to_a_week);
    fields.read("lead", experiment.lead, up_to_a_week);
    fields.read("rest", experiment.rest, up_to_a_week);

    if (fields.optional("workload").has_value() == fields.optional("load").has_value()) {
        value.fail("give either 'load', which is idle or a microbenchmark, or 'workload'");
    }
    const auto beside = fields.optional("beside");
    if (beside && (fields.optional("workload") || fields.required("load").text() == "idle"))
        beside->fail("only a microbenchmark can have another beside it; name one in 'load'");
    if (fields.optional("workload")) {
        experiment.duration = usual_run;
        fields.read("duration", experiment.duration, up_to_a_week);
        read_run(fields, file, experiment);
        return experiment;
    }
    if (const auto split = fields.optional("split"))
        split->fail("each device runs the whole of a microbenchmark; name them in 'devices'");
    experiment.duration = fields.required("duration").quantity<Seconds>({0, up_to_a_week.most, true});
    if (fields.required("load").text() != "idle") read_load(fields, file, board, experiment);
    if (beside) read_load(beside->fields({"load", "devices", "sizes"}), file, board, experiment);
    return experiment;
}

}  // namespace soctwin::bridge
