#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "common/console/program.hpp"
#include "common/console/scenario_flags.hpp"
#include "common/scenario_document.hpp"
#include "common/text/table.hpp"
#include "hw-bridge/commands/commands.hpp"
#include "hw-bridge/commands/split_program.hpp"

namespace soctwin::bridge {
namespace {

cli::Json totals_json(const LiveTotals& totals, const std::vector<Target>& targets) {
    cli::Json json{
        {"preparing_s", totals.preparing.value()}, {"devices", cli::Json::array()}, {"kernels", cli::Json::object()}};
    for (std::size_t i = 0; i < targets.size(); ++i) {
        json["devices"].push_back({{"name", targets[i].name},
                                   {"index", targets[i].lanes[0].device->index},
                                   {"work_groups", totals.work_groups[i]}});
    }
    for (const auto& [name, kernel] : totals.kernels)
        json["kernels"][printable(name)] = {{"split_launches", kernel.split_launches},
                                            {"time_s", kernel.time.value()},
                                            {"whole_because", kernel.reasons}};
    return json;
}

std::string totals_text(const LiveTotals& totals, const std::vector<Target>& targets, Seconds time) {
    Table kernels{"lrl"};
    kernels.add({"kernel", "split launches", "others ran whole because"});
    for (const auto& [name, kernel] : totals.kernels)
        kernels.add({printable(name), std::to_string(kernel.split_launches),
                     join({kernel.reasons.begin(), kernel.reasons.end()}, "; ")});
    std::vector<std::string> groups(targets.size());
    for (std::size_t i = 0; i < targets.size(); ++i)
        groups[i] = fmt::format("{} {}", targets[i].name, totals.work_groups[i]);
    return fmt::format("{}time {}, of which building and checking {}; work-groups: {}\n",
                       totals.kernels.empty() ? "" : kernels.text(), to_text(time, 4), to_text(totals.preparing, 3),
                       join(groups));
}

RunPlan read_plan(const Arguments& flags) {
    const Overrides overrides = read_overrides(flags);
    for (const Override& change : overrides) {
        if (!is_about_the_board(change.key))
            throw InputError{change.origin(),
                             "it has no effect on a running program; set only the platform, the shares and the clocks"};
    }
    RunPlan plan = read_board_plan(flags.value("--scenario").value_or(""), overrides);
    if (plan.split.method != SplitMethod::shares)
        throw InputError{
            "--split: a running program needs fixed shares, like --split 0=0.4,1=0.6; 'soctwin optimize' finds them"};
    return plan;
}

int split_program(const Arguments& flags) {
    SplitProgram program{flags, [&] { return read_plan(flags); }};
    const SplitRun run = program.run({{}, program.plan().split.shares, {}, flags.has("--all")});
    program.restore_clocks();
    if (run.totals.kernels.empty())
        cli::warn("no launch was seen; a program that is linked statically cannot be split");
    for (const auto& own : program.plan().kernel_shares) {
        if (run.totals.kernels.count(own.first) == 0)
            cli::warn(fmt::format("kernel_split: the program launched no {}", quote(own.first)));
    }
    if (flags.has("--json")) {
        cli::Json json{{"time_s", run.time.value()}, {"exit_status", run.exit_status}};
        json.update(totals_json(run.totals, program.targets()));
        cli::print_json(json);
    } else {
        fmt::print(stderr, "{}", totals_text(run.totals, program.targets(), run.time));
    }
    program.check(run);
    return 0;
}

}  // namespace

Command split_command() {
    std::vector<Option> options = board_flags({"--split", "--set"});
    for (Option& option : options) {
        if (option.names == "--split") option.help = "Shares by device, like 0=0.4,1=0.6 or big=0.6,gpu=0.4";
        if (option.names == "--set")
            option.help = "A key of the platform, or one kernel's shares: kernel_split.NAME.big=0.3";
    }
    options.push_back(
        {"--scenario", Option::Kind::value, "S", "Take the platform, the shares and the clocks from a scenario"});
    options.push_back({"--all", Option::Kind::flag, "", "Also split the launches that are too small to gain"});
    return {"split", "Run an unmodified OpenCL program with its launches split over several devices",
            "soctwin-bridge split --split 0=0.4,1=0.6 -- ./app --size 512\n"
            "soctwin-bridge split --platform odroid-xu3 --split big=0.6,gpu=0.4 --freq big=1400MHz -- ./app",
            options, split_program};
}

}  // namespace soctwin::bridge
