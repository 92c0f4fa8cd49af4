#include "common/console/program.hpp"

#include <fmt/core.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "common/console/outputs.hpp"
#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin::cli {
namespace {

void discard_drafts_on_signals() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        struct sigaction action {};
        // Under nohup the signal is ignored, and must stay so.
        if (sigaction(number, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) continue;
        action.sa_handler = [](int caught) {
            discard_drafts();
            std::signal(caught, SIG_DFL);
            std::raise(caught);
        };
        sigaction(number, &action, nullptr);
    }
    // A file size limit then fails the write, which is reported, in place of killing us.
    std::signal(SIGXFSZ, SIG_IGN);
}

/// They are inputs in every command, so an output that names one is refused before any work.
void note_positional_files(const Invocation& invocation) {
    for (const Option& option : invocation.command->options) {
        if (starts_with(option.names, "-")) continue;
        for (const std::string& word : invocation.arguments.values(option.names)) note_input(word);
    }
}

int fail(const std::exception& error, int status) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return status;
}

}  // namespace

int run_program(const Command& program, int argc, char** argv) {
    discard_drafts_on_signals();
    if (has_a_caller()) prctl(PR_SET_PDEATHSIG, SIGTERM);
    try {
        const Invocation invocation = parse_command_line(program, {argv + 1, argv + argc});
        print(invocation.text);
        if (invocation.command != nullptr) note_positional_files(invocation);
        const int status = invocation.command != nullptr ? invocation.command->run(invocation.arguments) : 0;
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw RunError{"cannot write to standard output"};
        return status == 0 && has_any_output_failed() ? 1 : status;
    } catch (const InputError& error) {
        return fail(error, 2);
    } catch (const std::exception& error) {
        return fail(error, 1);
    }
}

Option json_option() { return {"--json", Option::Kind::flag, "", "Print one JSON document in place of the text"}; }

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void print_json(const Json& document) { print(document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n"); }

void warn(std::string_view message) { fmt::print(stderr, "warning: {}\n", message); }

void progress(std::string_view step) {
    if (has_a_caller()) {
        fmt::print(stderr, "progress: {}\n", printable(step));
    } else if (isatty(STDERR_FILENO) != 0) {
        fmt::print(stderr, "{}...\n", printable(step));
    }
}

bool has_a_caller() { return std::getenv("SOCTWIN_CALLER") != nullptr; }

}  // namespace soctwin::cli
