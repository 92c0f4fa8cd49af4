#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "calibration/fit/thread_fit.hpp"
#include "calibration/validate/check_group.hpp"
#include "cli/commands/commands.hpp"
#include "common/console/outputs.hpp"
#include "common/console/program.hpp"
#include "common/files/bundle.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::cli {
namespace {

namespace fs = std::filesystem;
using yaml::Node;

Hertz clock_of_runs(const Arguments& arguments, const Platform& platform) {
    if (const auto text = arguments.value("--clock")) {
        Node written = Node::scalar(*text);
        written.place = Place{"--clock " + printable(*text)};
        return yaml::Value{written}.quantity<Hertz>({1e6, 1e11});
    }
    Hertz fastest;
    for (const Device& device : platform.devices) {
        if (device.kind == DeviceKind::cpu)
            fastest = std::max(fastest, platform.clocks[device.clock].points.back().frequency);
    }
    if (fastest == Hertz{})
        throw InputError{Place{"--platform " + printable(platform.name)}, "it has no CPU to run threads"};
    return fastest;
}

/// The costs that the runs determine, as `runtime.threads` holds them.
Node fitted_costs(const ThreadFit& fit, const std::string& source) {
    Node costs = Node::map();
    const auto add = [&](const std::string& key, double value, Dimension dimension) {
        if (fit.errors.count(key) == 0) return;
        const double error = fit.errors.at(key);
        costs.put(key, Node::scalar(format_quantity(value, dimension, 3),
                                    {yaml::Origin::fitted, format_quantity(value * error, dimension, 2), source}));
    };
    add("create_cycles", fit.costs.create_cycles, Dimension::number);
    add("fresh_stack_cycles", fit.costs.fresh_stack_cycles, Dimension::number);
    add("wake", fit.costs.wake.value(), Dimension::time);
    add("claim_cycles", fit.costs.claim_cycles, Dimension::number);
    return costs;
}

void write_platform(const fs::path& output, const std::string& base, const Node& costs) {
    std::error_code absent;
    Node file = Node::map();
    file.put("extends", Node::scalar(fs::is_regular_file(base, absent)
                                         ? fs::proximate(base, fs::absolute(output).parent_path()).string()
                                         : base));
    // Even an empty `runtime` shows a later run that the file is a platform.
    file.put("runtime", Node::map());
    if (!costs.children.empty()) yaml::set_path(file, "runtime.threads", costs);
    save_output(output, yaml::emit(file));
}

int run(const Arguments& arguments) {
    const fs::path path = *arguments.value("RUNS");
    const std::string base = *arguments.value("--platform");
    const auto output = arguments.value("--output");
    if (output) reserve_output_name(*output, FileKind::platform);
    const ThreadRuns runs = read_thread_runs(path);
    const Platform platform = load_platform(base);
    if (output) check_content(*output, FileKind::platform);
    const ThreadFit fit = fit_thread_costs(runs, clock_of_runs(arguments, platform), platform.runtime.threads);
    const ThreadScore score = cross_validate_threads(runs, fit.clock, platform.runtime.threads);
    const Node costs = fitted_costs(fit, printable(path.filename().string()));
    if (output) write_platform(*output, base, costs);

    Json json{{"clock_mhz", in_megahertz(fit.clock)},
              {"costs", Json::object()},
              {"left_open", fit.left_open},
              {"before_error", fit.before.mean()},
              {"fitted_error", fit.after.mean()},
              {"fitted_counts", score.fitted_counts},
              {"held_out", Json::array()}};
    Table table{"lrl"};
    for (const auto& [key, error] : fit.errors) {
        const Node* cost = costs.find(key);
        table.add({key, cost->text, "± " + cost->provenance.error});
        const bool is_time = key == "wake";
        json["costs"][is_time ? "wake_s" : key] = {
            {"value", parse_quantity(cost->text, is_time ? Dimension::time : Dimension::number)},
            {"relative_error", error}};
    }
    for (const auto& [key, reason] : fit.left_open) table.add({key, "-", "not determined: " + reason});
    for (std::size_t i = 0; i < score.held_out.size(); ++i) {
        const TimedThreads& each = score.held_out[i];
        json["held_out"].push_back({{"program", each.program},
                                    {"method", name_of(each.mapping.method)},
                                    {"count", each.mapping.threads},
                                    {"time_s", each.time.value()},
                                    {"error", score.errors[i]},
                                    {"baseline_error", score.baseline_errors[i]}});
    }
    std::string text = fmt::format("Thread costs from {} runs on {} cores at {}\n\n{}\n", runs.runs.size(), runs.cores,
                                   to_text(fit.clock), table.text("  "));
    text += fmt::format("On these runs the mean error is {:.1f} %, from {:.1f} % with the platform's costs.\n",
                        100 * fit.after.mean(), 100 * fit.before.mean());
    if (score.held_out.empty()) {
        text += "Nothing was predicted, which takes runs at two thread counts or more.\n";
    } else {
        json["mean_error"] = mean_size(score.errors);
        json["largest_error"] = largest_size(score.errors);
        text += fmt::format(
            "Fitted on every second count, it predicts the other {} runs to {:.1f} % on average and {:.1f} % at "
            "worst.\n"
            "Repeating the time of the count below gives {:.1f} % and {:.1f} %.\n",
            score.held_out.size(), 100 * mean_size(score.errors), 100 * largest_size(score.errors),
            100 * mean_size(score.baseline_errors), 100 * largest_size(score.baseline_errors));
    }
    if (arguments.has("--json")) {
        print_json(json);
    } else {
        print(text);
    }
    return 0;
}

}  // namespace

Command calibrate_threads_command() {
    using Kind = Option::Kind;
    return {"threads",
            "Fit what a thread costs, from the runs of 'soctwin-bridge threads'",
            "soctwin calibrate threads threads.json --platform raspberry-pi-3b-plus -o my-pi.yaml",
            {{"RUNS", Kind::value, "FILE.json", "What the bridge wrote", true},
             {"--platform", Kind::value, "P", "The platform that the runs were made on", true},
             {"--clock", Kind::value, "F", "The CPU's clock during the runs; by default the platform's fastest"},
             {"-o,--output", Kind::value, "FILE.yaml", "Write the platform with these costs"},
             json_option()},
            run};
}

}  // namespace soctwin::cli
