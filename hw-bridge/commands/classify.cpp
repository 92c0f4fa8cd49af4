#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/console/program.hpp"
#include "common/console/scenario_flags.hpp"
#include "common/quantile.hpp"
#include "common/text/table.hpp"
#include "hw-bridge/commands/commands.hpp"
#include "hw-bridge/commands/split_program.hpp"
#include "hw-bridge/commands/twin_class.hpp"

namespace soctwin::bridge {
namespace {

constexpr std::size_t split_count = std::tuple_size_v<SplitTimes>;

double cpu_share(std::size_t step) { return static_cast<double>(step) / (split_count - 1); }

/// The device in the CPU's place, and that in the GPU's.
std::vector<std::string> read_sides(const Arguments& flags) {
    if (const auto named = flags.value("--devices")) {
        std::vector<std::string> sides = split(*named, ',');
        if (sides.size() == 2 && sides[0] != sides[1]) return sides;
        throw InputError{Place{printable("--devices " + *named)}, "name two, the CPU first, like big,gpu or 0,1"};
    }
    if (const PlatformMap platform = read_platform_flag(flags); !platform.is_empty()) {
        std::vector<std::string> sides;
        for (const char* kind : {"cpu", "gpu"}) {
            const auto is_it = [&](const std::string& name) { return platform.find(name)->kind == kind; };
            const auto found = std::find_if(platform.default_devices.begin(), platform.default_devices.end(), is_it);
            if (found == platform.default_devices.end())
                throw InputError{fmt::format("the platform uses no {}; name two devices with --devices, from: {}", kind,
                                             join(platform.processor_names()))};
            sides.push_back(*found);
        }
        return sides;
    }
    const std::vector<OpenClDevice>& devices = opencl_devices();
    if (devices.size() < 2)
        throw InputError{
            "classify compares two OpenCL devices, and 'soctwin-bridge probe' finds fewer; install another driver"};
    const auto first_of = [&](const char* type) {
        return std::find_if(devices.begin(), devices.end(),
                            [&](const OpenClDevice& each) { return each.type == type; });
    };
    if (first_of("cpu") != devices.end() && first_of("gpu") != devices.end())
        return {std::to_string(first_of("cpu")->index), std::to_string(first_of("gpu")->index)};
    cli::warn("this machine lacks a CPU or a GPU device, so devices 0 and 1 take their places");
    return {"0", "1"};
}

RunPlan read_plan(const Arguments& flags, const std::vector<std::string>& sides) {
    Overrides overrides;
    for (const Override& change : read_overrides(flags)) {
        if (change.key != "devices" && change.key != "workload") overrides.add(change);
    }
    const std::string argument = "--devices " + join(sides, ",");
    yaml::Node halves = yaml::Node::map();
    for (const std::string& side : sides) halves.put(side, yaml::typed_scalar("0.5", argument));
    overrides.add({"split", halves});
    return read_board_plan("", overrides);
}

struct Study {
    SplitTimes kernels;
    SplitTimes program;
    /// The kernels that the times lack, each with its reason.
    std::map<std::string, std::string> left_out;
};

/// A kernel counts only if the bridge ran it in every split.
Study sum_up(const std::vector<std::vector<SplitRun>>& runs) {
    Study study;
    for (const std::vector<SplitRun>& of_split : runs) {
        for (const SplitRun& run : of_split) {
            for (const auto& [name, kernel] : run.totals.kernels) {
                if (!kernel.reasons.empty()) study.left_out.try_emplace(name, *kernel.reasons.begin());
            }
        }
    }
    for (std::size_t step = 0; step < split_count; ++step) {
        std::vector<double> kernels_s;
        std::vector<double> program_s;
        for (const SplitRun& run : runs[step]) {
            program_s.push_back((run.time - run.totals.preparing).value());
            double& sum_s = kernels_s.emplace_back();
            for (const auto& [name, kernel] : run.totals.kernels)
                sum_s += study.left_out.count(name) > 0 ? 0 : kernel.time.value();
        }
        study.kernels.at(step) = Seconds{median(kernels_s)};
        study.program.at(step) = Seconds{median(program_s)};
    }
    if (std::count(study.kernels.begin(), study.kernels.end(), Seconds{}) == 0) return study;
    if (study.left_out.empty())
        throw RunError{"no launch was seen; a program that is linked statically cannot be split"};
    throw RunError{fmt::format("no kernel can be given to both devices; {} ran whole because {}",
                               quote(study.left_out.begin()->first), study.left_out.begin()->second)};
}

Study measure(SplitProgram& program, const std::string& cpu, std::uint64_t repeats) {
    const Descriptor nowhere{open("/dev/null", O_RDWR | O_CLOEXEC)};
    program.setup().input = program.setup().output = nowhere.get();
    const bool is_cpu_first = program.plan().devices.front() == cpu;
    std::vector<std::vector<SplitRun>> runs(split_count);
    // Each round has all the splits, so that a drift in the board's speed favours none.
    for (std::uint64_t run = 0; run < repeats * split_count; ++run) {
        const auto step = static_cast<std::size_t>(run % split_count);
        cli::progress(
            fmt::format("Run {} of {}: {:.0f} % on the CPU", run + 1, repeats * split_count, 100 * cpu_share(step)));
        const double first = cpu_share(is_cpu_first ? step : split_count - 1 - step);
        program.check(runs[step].emplace_back(program.run({{}, {first, 1 - first}, {}, true, true})));
    }
    return sum_up(runs);
}

cli::Json json_of(const SplitTimes& times) {
    const Classification found = classify(times);
    cli::Json json{{"corun_indicator", found.corun_indicator},
                   {"device_indicator", found.device_indicator},
                   {"class", name_of(found.kind)}};
    for (std::size_t step = 0; step < split_count; ++step)
        json["splits"].push_back({{"cpu_share", cpu_share(step)}, {"time_s", times.at(step).value()}});
    return json;
}

void print_as_json(const Study& study, const std::optional<SplitTimes>& twin) {
    cli::Json json = json_of(study.kernels);
    for (std::size_t step = 0; step < split_count; ++step)
        json["splits"][step]["program_s"] = study.program.at(step).value();
    json["left_out"] = study.left_out;
    json["twin"] = twin ? json_of(*twin) : cli::Json();
    cli::print_json(json);
}

void print_as_text(const Study& study, const std::optional<SplitTimes>& twin) {
    Table table{"rrrr"};
    table.add({"On the CPU", "Program", "Kernels", twin ? "The twin's" : ""});
    for (std::size_t step = 0; step < split_count; ++step) {
        table.add({fmt::format("{:.0f} %", 100 * cpu_share(step)), to_text(study.program.at(step), 4),
                   to_text(study.kernels.at(step), 4), twin ? to_text(twin->at(step), 4) : ""});
    }
    const auto verdict = [](const char* who, const SplitTimes& times) {
        return fmt::format("\n{}: {}\n{}", who, name_of(classify(times).kind), indicators_text(classify(times)));
    };
    cli::print(table.text() + verdict("Measured", study.kernels) + (twin ? verdict("The twin", *twin) : ""));
}

int classify_program(const Arguments& flags) {
    std::uint64_t repeats = 1;
    read_flag(flags, "--repeats", [&](const yaml::Value& value) { repeats = value.whole(1, 1000); });
    // A mistake must not wait until all has been measured.
    if (const auto workload = flags.value("--workload")) load_workload(*workload);
    std::vector<std::string> sides;
    SplitProgram program{flags, [&] { return read_plan(flags, sides = read_sides(flags)); }};
    const Study study = measure(program, sides[0], repeats);
    program.restore_clocks();
    for (const auto& [kernel, reason] : study.left_out)
        cli::warn(
            fmt::format("the measured times leave out {}, which the twin's include, since {}", quote(kernel), reason));
    std::optional<SplitTimes> twin;
    try {
        cli::progress("Asking the twin");
        twin = simulate_splits(flags, sides);
    } catch (const RunError& error) {
        cli::warn(std::string{"the twin has no class to set beside it: "} + error.what());
    }
    (flags.has("--json") ? print_as_json : print_as_text)(study, twin);
    return 0;
}

}  // namespace

Command classify_command() {
    std::vector<Option> options = board_flags({"--devices", "--workload"});
    for (Option& option : options) {
        if (option.names == "--devices") option.help = "The two to compare, the CPU first: big,gpu or 0,1";
        if (option.names == "--workload")
            option.help = "The program's profiled recording, for the twin; one is made unless it is given";
    }
    options.push_back({"--repeats", Option::Kind::value, "N", "Runs of each split, whose median counts (1)"});
    return {"classify", "Measure whether an unmodified OpenCL program gains from the CPU and the GPU at once",
            "soctwin-bridge classify -- ./app --size 512\n"
            "soctwin-bridge classify --platform odroid-xu3 --repeats 3 -- ./app",
            options, classify_program};
}

}  // namespace soctwin::bridge
