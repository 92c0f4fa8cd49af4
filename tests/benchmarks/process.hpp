#pragma once

#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>

namespace soctwin {

/// A whole process, from its start to its exit.
inline void process(benchmark::State& state, std::vector<std::string> words) {
    std::vector<char*> arguments(words.size() + 1, nullptr);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    posix_spawn_file_actions_t silence;
    posix_spawn_file_actions_init(&silence);
    posix_spawn_file_actions_addopen(&silence, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    rusage usage{};
    while (state.KeepRunning()) {
        pid_t child = 0;
        int status = 0;
        if (posix_spawnp(&child, arguments[0], &silence, nullptr, arguments.data(), environ) != 0 ||
            wait4(child, &status, 0, &usage) < 0 || status != 0) {
            state.SkipWithError("the program failed");
            break;
        }
    }
    posix_spawn_file_actions_destroy(&silence);
    state.counters["peak_MB"] = static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

inline std::string built(const std::string& name) {
    return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

}  // namespace soctwin
