#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "common/console/program.hpp"
#include "common/console/scenario_flags.hpp"
#include "common/text/table.hpp"
#include "hw-bridge/commands/commands.hpp"
#include "hw-bridge/commands/flags.hpp"
#include "hw-bridge/commands/interposed_program.hpp"
#include "hw-bridge/live/split_server.hpp"
#include "hw-bridge/session/run_plan.hpp"
#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

/// The bridge may ask PoCL for a device for each core. The program must find the devices that it always does.
class PoclSettings {
public:
    PoclSettings() {
        for (const char* name : {"POCL_DEVICES", "POCL_MAX_PTHREAD_COUNT"}) {
            if (std::getenv(name) == nullptr) unset_.push_back(name);
        }
    }

    void restore() const {
        for (const char* name : unset_) unsetenv(name);
    }

private:
    std::vector<const char*> unset_;
};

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

int split_program(const Arguments& flags) {
    ChildProcess::Setup setup = interposed_program(flags);
    if (!has_interposer())
        throw RunError{fmt::format("there is no {} beside this program; copy it there", interposer_name)};
    const PoclSettings pocl;
    const RunPlan plan = read_board_plan(read_overrides(flags));
    if (plan.split.method != SplitMethod::shares)
        throw InputError{
            "--split: a running program needs fixed shares, like 0=0.4,1=0.6; 'soctwin optimize' finds them"};
    Rig rig{plan.platform, read_rig_flags(flags)};
    rig.check_guard();
    const std::vector<Target> targets = rig.mapping.targets(plan.devices);
    pocl.restore();
    rig.set_clocks(plan.clocks, plan.devices);
    SplitServer server{{targets, plan.split.shares, rig.guarded({}), flags.has("--all")}};
    setup.environment.push_back(fmt::format("{}={}", split_socket_variable, server.socket_path()));
    pin_thread({});
    const Seconds start = now();
    ChildProcess program{setup};
    outlive_interrupts();
    while (!program.status() && !rig.monitor.must_stop()) server.serve(milliseconds(2));
    const Seconds time = now() - start;
    program.stop();
    rig.settings.restore();
    if (rig.monitor.must_stop()) throw RunError{"the program was stopped: " + rig.monitor.guard().alarm()};

    if (server.totals().kernels.empty())
        cli::warn("no launch was seen; a program that is linked statically cannot be split");
    if (flags.has("--json")) {
        cli::Json json{{"time_s", time.value()}, {"exit_status", program.wait()}};
        json.update(totals_json(server.totals(), targets));
        cli::print_json(json);
    } else {
        fmt::print(stderr, "{}", totals_text(server.totals(), targets, time));
    }
    if (program.wait() != 0)
        throw RunError{fmt::format("{} ended with status {}", quote(setup.words[0]), program.wait())};
    return 0;
}

}  // namespace

Command split_command() {
    std::vector<Option> own{{"--all", Option::Kind::flag, "", "Also split the launches that are too small to gain"},
                            sysroot_flag(),
                            cli::json_option()};
    for (Option option : scenario_options()) {
        option.required = option.names == "--split";
        if (option.required) option.help = "Shares by device, like 0=0.4,1=0.6 or big=0.6,gpu=0.4";
        if (option.required || option.names == "--platform" || option.names == "--freq" || option.names == "--governor")
            own.push_back(option);
    }
    return {"split", "Run an unmodified OpenCL program with its launches split over several devices",
            "soctwin-bridge split --split 0=0.4,1=0.6 -- ./app --size 512\n"
            "soctwin-bridge split --platform odroid-xu3 --split big=0.6,gpu=0.4 --freq big=1400MHz -- ./app",
            joined({program_flags(), own, mapping_flags()}), split_program};
}

}  // namespace soctwin::bridge
