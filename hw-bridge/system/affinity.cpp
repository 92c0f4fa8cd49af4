#include "hw-bridge/system/affinity.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include "common/error.hpp"

namespace soctwin::bridge {

const CpuList& usable_cpus() {
    static const CpuList usable = [] {
        cpu_set_t set{};
        sched_getaffinity(getpid(), sizeof set, &set);
        CpuList cpus;
        for (int cpu = 0; cpu < most_cpus; ++cpu) {
            if (CPU_ISSET(static_cast<std::size_t>(cpu), &set)) cpus.push_back(cpu);
        }
        return cpus;
    }();
    return usable;
}

void pin_thread(const CpuList& cpus, int thread) {
    const CpuList& usable = usable_cpus();
    cpu_set_t set{};
    for (const int cpu : cpus.empty() ? usable : cpus) {
        if (!std::binary_search(usable.begin(), usable.end(), cpu)) {
            throw RunError{
                fmt::format("core {} is offline or absent; this machine offers {}. Bring it online, or "
                            "name other cores with --cpus, --host-cpus or the platform's bridge.cpus",
                            cpu, cpu_list_text(usable))};
        }
        CPU_SET(static_cast<std::size_t>(cpu), &set);
    }
    // A runtime's thread may have ended since it was seen.
    if (sched_setaffinity(thread, sizeof set, &set) != 0 && errno != ESRCH) {
        throw RunError{fmt::format("cannot pin a thread to cores {}: {}", cpu_list_text(cpus), std::strerror(errno))};
    }
}

std::set<int> process_threads() {
    std::set<int> threads;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator{"/proc/self/task", absent}) {
        threads.insert(std::stoi(entry.path().filename().string()));
    }
    return threads;
}

}  // namespace soctwin::bridge
