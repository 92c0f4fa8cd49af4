#include "hw-bridge/commands/split_program.hpp"

#include <fmt/core.h>
#include <unistd.h>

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

std::map<std::string, std::string> present_environment() {
    std::map<std::string, std::string> variables;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string text = *entry;
        const std::size_t sign = text.find('=');
        if (sign != std::string::npos) variables.emplace(text.substr(0, sign), text.substr(sign + 1));
    }
    return variables;
}

/// Starting OpenCL changes it, and the program would then see other devices: the bridge and PoCL add variables, and
/// Khronos's loader cuts OCL_ICD_FILENAMES short.
void restore_environment(const std::map<std::string, std::string>& earlier) {
    for (const auto& [name, value] : present_environment()) {
        const auto kept = earlier.find(name);
        if (kept == earlier.end()) unsetenv(name.c_str());
        if (kept != earlier.end() && kept->second != value) setenv(name.c_str(), kept->second.c_str(), 1);
    }
}

}  // namespace

SplitProgram::SplitProgram(const Arguments& flags, const std::function<RunPlan()>& plan)
    : setup_{checked_program(flags)},
      environment_{present_environment()},
      plan_{plan()},
      rig_{plan_.platform, read_rig_flags(flags)} {
    rig_.check_guard();
    targets_ = rig_.mapping.targets(plan_.devices);
    restore_environment(environment_);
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
    // It waits for no answer when it reports a launch that ran whole, so its last reports may still be unread.
    // A child that it left behind may never fall silent.
    const Seconds deadline = now() + Seconds{1};
    while (!rig_.monitor.must_stop() && now() < deadline && server.serve(Seconds{})) continue;
    if (rig_.monitor.must_stop()) throw RunError{"the program was stopped: " + rig_.monitor.guard().alarm()};
    return {time, program.wait(), server.totals()};
}

void SplitProgram::check(const SplitRun& run) const {
    if (run.exit_status != 0)
        throw RunError{fmt::format("{} ended with status {}", quote(setup_.words[0]), run.exit_status)};
}

std::vector<Option> board_flags(const std::vector<std::string>& more) {
    std::vector<Option> options{sysroot_flag(), channel_flag(), stop_at_flag(), cli::json_option()};
    for (const Option& option : scenario_options()) {
        const std::string& name = option.names;
        if (name == "--platform" || name == "--freq" || name == "--governor" ||
            std::count(more.begin(), more.end(), name) > 0)
            options.push_back(option);
    }
    return joined({program_flags(), options, mapping_flags()});
}

}  // namespace soctwin::bridge
