#include "common/child_process.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <thread>

#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1, nullptr);
    std::transform(texts.begin(), texts.end(), pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& settings) {
    std::vector<std::string> environment = settings;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const auto replaces = [&](const std::string& set) {
            return starts_with(*entry, set.substr(0, set.find('=') + 1));
        };
        if (std::none_of(settings.begin(), settings.end(), replaces)) environment.emplace_back(*entry);
    }
    return environment;
}

}  // namespace

bool is_program(const std::string& name) {
    const char* search = std::getenv("PATH");
    const bool is_path = name.find('/') != std::string::npos;
    const std::vector<std::string> folders = split(is_path ? "" : search != nullptr ? search : "/bin:/usr/bin", ':');
    return std::any_of(folders.begin(), folders.end(), [&](const std::string& folder) {
        const std::filesystem::path path = std::filesystem::path{folder} / name;
        return access(path.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(path);
    });
}

ChildProcess::ChildProcess(const Setup& setup) : is_group_{setup.is_group} {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (setup.input >= 0) posix_spawn_file_actions_adddup2(&actions, setup.input, STDIN_FILENO);
    if (setup.output >= 0) posix_spawn_file_actions_adddup2(&actions, setup.output, STDOUT_FILENO);
    if (setup.errors >= 0) posix_spawn_file_actions_adddup2(&actions, setup.errors, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    if (is_group_) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    std::vector<std::string> words = setup.words;
    std::vector<std::string> environment = environment_with(setup.environment);
    const int failure = posix_spawnp(&id_, words.at(0).c_str(), &actions, &attributes, pointers_to(words).data(),
                                     pointers_to(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) {
        throw InputError{
            fmt::format("cannot start {}: {}; install it, or give its path", quote(words[0]), std::strerror(failure))};
    }
}

ChildProcess::~ChildProcess() { stop(); }

void ChildProcess::reap(int options) {
    if (status_) return;
    int state = 0;
    const int ended = waitpid(id_, &state, options);
    if (ended == id_) status_ = WIFEXITED(state) ? WEXITSTATUS(state) : 128 + WTERMSIG(state);
    if (ended < 0 && errno != EINTR) status_ = 1;
}

std::optional<int> ChildProcess::status() {
    reap(WNOHANG);
    return status_;
}

int ChildProcess::wait() {
    while (!status_) reap(0);
    return *status_;
}

void ChildProcess::stop() {
    if (status()) return;
    kill(is_group_ ? -id_ : id_, SIGTERM);
    for (int step = 0; step < 200 && !status(); ++step) std::this_thread::sleep_for(std::chrono::milliseconds{10});
    if (!status()) kill(is_group_ ? -id_ : id_, SIGKILL);
    wait();
}

}  // namespace soctwin
