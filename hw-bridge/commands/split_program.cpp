#include "hw-bridge/commands/split_program.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/console/program.hpp"
#include "common/console/scenario_flags.hpp"
#include "hw-bridge/commands/interposed_program.hpp"
#include "hw-bridge/live/split_server.hpp"
#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

ChildProcess::Setup checked_program(const Arguments& flags) {
    ChildProcess::Setup setup = interposed_program(flags);
    if (!has_interposer())
        throw RunError{fmt::format("there is no {} beside this program; copy it there", interposer_name)};
    return setup;
}

std::vector<const char*> unset_pocl_variables() {
    std::vector<const char*> unset;
    for (const char* name : {"POCL_DEVICES", "POCL_MAX_PTHREAD_COUNT"}) {
        if (std::getenv(name) == nullptr) unset.push_back(name);
    }
    return unset;
}

}  // namespace

SplitProgram::SplitProgram(const Arguments& flags, const std::function<RunPlan()>& plan)
    : setup_{checked_program(flags)},
      unset_variables_{unset_pocl_variables()},
      plan_{plan()},
      rig_{plan_.platform, read_rig_flags(flags)} {
    rig_.check_guard();
    targets_ = rig_.mapping.targets(plan_.devices);
    for (const char* name : unset_variables_) unsetenv(name);
    rig_.set_clocks(plan_.clocks, plan_.devices);
}

SplitRun SplitProgram::run(LiveSettings settings) {
    settings.targets = targets_;
    settings.options = rig_.guarded({});
    settings.options.kernel_shares = plan_.kernel_shares;
    SplitServer server{std::move(settings)};
    ChildProcess::Setup setup = setup_;
    setup.environment.push_back(fmt::format("{}={}", split_socket_variable, server.socket_path()));
    pin_thread({});
    const Seconds start = now();
    ChildProcess program{setup};
    outlive_interrupts();
    while (!program.status() && !rig_.monitor.must_stop()) server.serve(milliseconds(2));
    const Seconds time = now() - start;
    program.stop();
    if (rig_.monitor.must_stop()) throw RunError{"the program was stopped: " + rig_.monitor.guard().alarm()};
    return {time, program.wait(), server.totals()};
}

void SplitProgram::check(const SplitRun& run) const {
    if (run.exit_status != 0)
        throw RunError{fmt::format("{} ended with status {}", quote(setup_.words[0]), run.exit_status)};
}

std::vector<Option> board_flags(const std::vector<std::string>& more) {
    std::vector<Option> options{sysroot_flag(), cli::json_option()};
    for (const Option& option : scenario_options()) {
        const std::string& name = option.names;
        if (name == "--platform" || name == "--freq" || name == "--governor" ||
            std::count(more.begin(), more.end(), name) > 0)
            options.push_back(option);
    }
    return joined({program_flags(), options, mapping_flags()});
}

}  // namespace soctwin::bridge
