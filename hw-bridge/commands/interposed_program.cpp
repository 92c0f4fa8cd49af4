#include "hw-bridge/commands/interposed_program.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>

#include "common/error.hpp"
#include "common/files/companion.hpp"
#include "common/text/strings.hpp"
#include "hw-bridge/interposer/log_format.hpp"
#include "hw-bridge/system/sysfs.hpp"

namespace soctwin::bridge {
namespace {

std::vector<std::string> preload_settings() {
    const auto before = [](const char* variable, const std::string& entry) {
        const char* old = std::getenv(variable);
        return fmt::format("{}={}{}{}", variable, entry, old != nullptr && *old != '\0' ? ":" : "",
                           old != nullptr ? old : "");
    };
    if (!has_interposer()) return {};
    const fs::path library = companion_path(interposer_name);
    // LD_PRELOAD cannot hold a space.
    if (library.string().find(' ') == std::string::npos) return {before("LD_PRELOAD", library)};
    return {before("LD_PRELOAD", interposer_name), before("LD_LIBRARY_PATH", library.parent_path())};
}

}  // namespace

bool has_interposer() { return is_present(companion_path(interposer_name)); }

std::vector<Option> program_flags() {
    return {{"COMMAND", Option::Kind::values, "", "The program and its arguments, after --", true},
            {"--from-source", Option::Kind::flag, "",
             "Refuse the program's cached binaries, so that it builds its kernels again"}};
}

ChildProcess::Setup interposed_program(const Arguments& flags) {
    // With --json, standard output is ours alone.
    ChildProcess::Setup setup{flags.values("COMMAND"), -1, flags.has("--json") ? STDERR_FILENO : -1,
                              preload_settings()};
    // pyopencl would otherwise load what an earlier run built, with no source.
    setup.environment.emplace_back("PYOPENCL_NO_CACHE=1");
    if (flags.has("--from-source")) setup.environment.push_back(fmt::format("{}=1", refuse_binaries_variable));
    if (!is_program(setup.words[0]))
        throw InputError{fmt::format("cannot start {}; install it, or give its path", quote(setup.words[0]))};
    return setup;
}

void outlive_interrupts() {
    struct sigaction action {};
    action.sa_handler = [](int) {};
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
}

}  // namespace soctwin::bridge
