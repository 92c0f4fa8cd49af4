#include "hw-bridge/opencl/tune.hpp"

#include <nlohmann/json.hpp>

#include "common/console/outputs.hpp"
#include "common/console/program.hpp"
#include "common/console/scenario_flags.hpp"
#include "common/text/table.hpp"
#include "common/yaml/emit.hpp"
#include "hw-bridge/commands/commands.hpp"
#include "hw-bridge/commands/flags.hpp"
#include "hw-bridge/session/run_plan.hpp"

namespace soctwin::bridge {
namespace {

std::vector<std::uint64_t> extents(const BoundKernel::Shape& shape, const NdRange& range) {
    return {shape.begin(), shape.begin() + static_cast<std::ptrdiff_t>(range.dimensions)};
}

yaml::Node as_list(const BoundKernel::Shape& shape, const NdRange& range) {
    yaml::Node list = yaml::Node::list();
    for (const std::uint64_t extent : extents(shape, range))
        list.children.push_back(yaml::Node::scalar(std::to_string(extent)));
    return list;
}

std::string tuned_workload(const RunPlan& plan, const std::vector<TunedLaunch>& tuned) {
    yaml::Node workload = *plan.document.find("workload");
    make_paths_absolute(workload);
    workload.erase("name");
    yaml::Node& launches = *workload.find("launches");
    for (std::size_t i = 0; i < tuned.size(); ++i) {
        yaml::Node& launch = launches.kind == yaml::Node::Kind::list ? launches.children[i] : launches;
        launch.put("local", as_list(tuned[i].best().local, plan.program.workload.launches[i].range));
    }
    return yaml::emit(workload);
}

void report(const Target& target, const Launch& launch, const TunedLaunch& tuned, Table& table, cli::Json& list) {
    const NdRange& range = launch.range;
    cli::Json tried = cli::Json::array();
    for (const TimedShape& shape : tuned.tried)
        tried.push_back({{"local", extents(shape.local, range)}, {"time_s", shape.time.value()}});
    list.push_back({{"device", target.name},
                    {"kernel", launch.kernel},
                    {"local", extents(tuned.best().local, range)},
                    {"time_s", tuned.best().time.value()},
                    {"limit", tuned.largest_group},
                    {"fixed", tuned.is_fixed},
                    {"tried", tried}});
    table.add({target.name, launch.kernel, yaml::emit_line(as_list(tuned.best().local, range)),
               to_text(tuned.best().time, 4),
               tuned.tried[0].local == range.local ? to_text(tuned.tried[0].time, 4) : "refused",
               std::to_string(tuned.largest_group),
               tuned.is_fixed ? "not tuned: the kernel depends on its work-group size, or its range varies" : ""});
}

int run_tune(const Arguments& flags) {
    std::uint64_t largest = 1U << 20U;
    std::uint64_t repeats = 3;
    read_flag(flags, "--largest", [&](const yaml::Value& value) { largest = value.whole(1, largest); });
    read_flag(flags, "--repeats", [&](const yaml::Value& value) { repeats = value.whole(1, 1000); });
    const RunPlan plan = read_run_plan(load_run_document(*flags.value("WORKLOAD"), read_overrides(flags)));
    const auto output = cli::output_path(flags, FileKind::workload);
    if (output && plan.devices.size() != 1)
        throw InputError{"a workload has one size for all devices; with -o, choose one with --devices"};

    Rig rig{plan.platform, read_rig_flags(flags)};
    rig.set_clocks(plan.clocks, plan.devices);
    Table table{"lllrrrl"};
    table.add({"device", "kernel", "best local", "time", "as written", "limit"});
    cli::Json list = cli::Json::array();
    for (const std::string& device : plan.devices) {
        const Target target = rig.mapping.targets({device})[0];
        const std::vector<TunedLaunch> tuned =
            tune(plan.program, target, {largest, repeats, rig.guarded({}).should_stop});
        for (std::size_t i = 0; i < tuned.size(); ++i)
            report(target, plan.program.workload.launches[i], tuned[i], table, list);
        if (output) cli::save_output(*output, tuned_workload(plan, tuned));
    }
    flags.has("--json") ? cli::print_json({{"launches", list}}) : cli::print(table.text());
    return 0;
}

}  // namespace

Command tune_command() {
    using Kind = Option::Kind;
    const std::vector<Option> own{
        {"WORKLOAD", Kind::value, "", "A workload or a scenario", true},
        {"--devices", Kind::value, "NAMES", "The devices to tune for; all by default"},
        {"--largest", Kind::value, "N", "Try no work-group larger than this"},
        {"--repeats", Kind::value, "N", "Runs of each size, of which the fastest counts (3)"},
        {"--set", Kind::values, "KEY=VALUE", "As for run: workload.sizes.n=512"},
        {"-o,--output", Kind::value, "FILE", "Write the workload with the best sizes for one device"},
        platform_flag(),
        sysroot_flag(),
        channel_flag(),
        cli::json_option()};
    return {"tune", "Find each kernel's best power-of-two work-group size",
            "soctwin-bridge tune polybench/gemm --devices gpu -o gemm-tuned.yaml",
            joined({own, mapping_flags(), sampling_flags()}), run_tune};
}

}  // namespace soctwin::bridge
