#include "workloads/profiler/profile.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/profile_network.hpp"
#include "common/console/outputs.hpp"
#include "common/console/program.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/description/platform.hpp"
#include "sim/cache_replay/address_replay.hpp"
#include "workloads/description/workload.hpp"

namespace soctwin::cli {
namespace {

using profiler::LaunchFindings;

constexpr std::size_t most_printed_launches = 40;

Json behaviour_json(const CacheBehaviour& behaviour) {
    return {{"l1_misses", std::round(behaviour.l1_misses)},
            {"l2_misses", std::round(behaviour.l2_misses)},
            {"dram_bytes", std::round(behaviour.dram_traffic.value())}};
}

Json launch_json(const Launch& launch, const LaunchFindings& found, const std::optional<Platform>& platform,
                 std::uint64_t replayed) {
    const Demand& demand = *launch.demand;
    const auto total = [&](double per_item) {
        return std::round(per_item * static_cast<double>(launch.range.items()));
    };
    Json json{{"kernel", launch.kernel},
              {"work_items", launch.range.items()},
              {"flops", found.flops},
              {"loads", found.loads.at("global") + found.loads.at("constant")},
              {"stores", found.stores.at("global")},
              {"splittable", found.split_dimension.has_value()},
              {"split_dimension", found.split_dimension ? Json(*found.split_dimension) : Json()},
              {"obstacle", found.split_dimension ? Json() : Json(found.obstacle)},
              {"integer_ops", total(demand.integer_ops)},
              {"divisions", total(demand.divisions)},
              {"functions", total(demand.functions)},
              {"atomics", total(demand.atomics)},
              {"barriers", total(demand.barriers)},
              {"operations", found.operations},
              {"loads_by_space", found.loads},
              {"stores_by_space", found.stores},
              {"toggle_rate", demand.toggle_rate ? Json(*demand.toggle_rate) : Json()},
              {"cost_profile", demand.cost_profile},
              {"sample",
               {{"work_items", found.sampled_items}, {"instructions", found.instructions}, {"exact", found.is_exact}}},
              {"warnings", found.warnings}};
    if (!platform) return json;
    for (const DeviceId i : platform->processors) {
        const Device& device = platform->devices[i];
        if (device.kind() == DeviceKind::npu) continue;
        json["devices"][device.name] = {
            {"replayed", behaviour_json(replay_addresses(device, demand, launch.range, replayed))},
            {"estimated", behaviour_json(estimate_behaviour(device, demand, launch.range))}};
    }
    return json;
}

std::string summary_of(const Json& launches) {
    Table counts{"lrrrrll"};
    counts.add({"Kernel", "Flops", "Loads", "Stores", "Items run", "Work", "Split"});
    Table caches{"llrrrr"};
    caches.add({"Kernel", "Device", "L1 misses", "estimated", "DRAM bytes", "estimated"});
    std::string notes;
    for (std::size_t i = 0; i < std::min(launches.size(), most_printed_launches); ++i) {
        const Json& launch = launches[i];
        const std::string kernel = launch["kernel"];
        const Json& sample = launch["sample"];
        counts.add({kernel, count_text(launch["flops"]), count_text(launch["loads"]), count_text(launch["stores"]),
                    sample["work_items"] == launch["work_items"] ? "all" : count_text(sample["work_items"]),
                    launch["cost_profile"].empty() ? "even" : "uneven",
                    launch["splittable"] ? "dimension " + launch["split_dimension"].dump() : "no"});
        if (!launch["splittable"])
            notes += fmt::format("{} cannot be split: {}.\n", quote(kernel), std::string{launch["obstacle"]});
        if (!launch.contains("devices")) continue;
        for (const auto& device : launch["devices"].items()) {
            const Json& replayed = device.value()["replayed"];
            const Json& estimated = device.value()["estimated"];
            caches.add({kernel, device.key(), count_text(replayed["l1_misses"]), count_text(estimated["l1_misses"]),
                        count_text(replayed["dram_bytes"]), count_text(estimated["dram_bytes"])});
        }
    }
    if (launches.size() > most_printed_launches)
        notes += fmt::format("--json lists all {} launches.\n", launches.size());
    return counts.text() + (launches[0].contains("devices") ? "\n" + caches.text() : "") +
           (notes.empty() ? "" : "\n" + notes);
}

std::string wrote_text(const std::string& output) {
    return fmt::format("\nWrote {}; give it to 'simulate' or 'optimize' as --workload.\n", quote(output));
}

profiler::Request read_profile_request(const Arguments& arguments) {
    profiler::Request request{*arguments.value("WORKLOAD"), arguments.values("--set")};
    if (const auto text = arguments.value("--budget")) {
        const yaml::Node budget = yaml::parse_argument(*text, "--budget " + *text);
        request.budget = yaml::Value{budget}.whole(1000, 1'000'000'000);
    }
    return request;
}

int run_profile(const Arguments& arguments) {
    const profiler::Request request = read_profile_request(arguments);
    std::optional<Platform> platform;
    if (const auto name = arguments.value("--platform")) platform = load_platform(*name);
    const auto output = output_path(arguments, FileKind::workload);

    if (const yaml::Node document = profiler::load_source_workload(request); document.find("network") != nullptr) {
        if (arguments.has("--budget")) throw InputError{"--budget is for kernels, and a network is not run; drop it"};
        const Json layers = network_json(document, platform);
        const bool is_saved = output && save_output(*output, profiler::workload_text(document, *output));
        print_result(arguments.has("--json"), layers, network_summary(layers) + (is_saved ? wrote_text(*output) : ""));
        return 0;
    }
    progress("Running a sample under Oclgrind");
    const profiler::Profile profile = profiler::profile(request);
    const Workload workload = read_workload(yaml::Value{profile.document});
    const std::uint64_t replayed = std::min<std::uint64_t>(4'000'000, 32'000'000 / workload.listed_launches);
    Json launches = Json::array();
    const std::vector<double> runs = workload.listed_runs();
    for (std::size_t i = 0; i < runs.size(); ++i) {
        launches.push_back(launch_json(workload.launches[i], profile.launches[i], platform, replayed));
        launches.back()["runs"] = static_cast<std::uint64_t>(runs[i]);
        for (const std::string& warning : profile.launches[i].warnings)
            warn(quote(workload.launches[i].kernel) + ": " + warning);
    }
    if (const auto gap = workload.gap_warning()) warn(*gap);
    if (profile.dropped_corrections && output) {
        warn("the demand has changed, so the corrections that were fitted to it were dropped; calibrate it again");
    }
    const bool is_saved = output && save_output(*output, profiler::workload_text(profile.document, *output));
    if (arguments.has("--json")) {
        print_json({{"workload", workload.name},
                    {"iterations", workload.iterations},
                    {"incomplete", workload.gaps()},
                    {"launches", launches}});
    } else {
        print(fmt::format("{} (totals over one launch)\n\n{}", printable(workload.name), summary_of(launches)));
        if (is_saved) print(wrote_text(*output));
    }
    return 0;
}

}  // namespace

Command profile_command() {
    using Kind = Option::Kind;
    return {"profile",
            "Find what a workload demands, from its OpenCL source or its ONNX file",
            "soctwin profile saxpy.yaml -o saxpy-profiled.yaml\n"
            "soctwin profile model.onnx --platform rock-pi-4\n"
            "soctwin profile polybench/gemm --platform odroid-xu3 --set workload.sizes.n=512 --json",
            {{"WORKLOAD", Kind::value, "FILE", "A workload with source, a network, or a bundled name", true},
             {"-o,--output", Kind::value, "FILE.yaml", "Write the workload with each launch's demand"},
             {"--platform", Kind::value, "P",
              "Also show each device's cache misses and DRAM traffic, or its time for each layer"},
             {"--budget", Kind::value, "N", "Instructions to run for each launch; 5000000 unless given"},
             {"--set", Kind::values, "KEY=VALUE", "A key of the workload, like workload.sizes.n=512"},
             json_option()},
            run_profile};
}

}  // namespace soctwin::cli
