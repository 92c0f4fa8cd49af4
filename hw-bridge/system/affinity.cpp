#include "hw-bridge/system/affinity.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin::bridge {

CpuList parse_cpu_list(std::string_view text) {
    const auto number = [&](const std::string& digits) {
        if (digits.empty() || digits.size() > 4 || digits.find_first_not_of("0123456789") != std::string::npos ||
            std::stoi(digits) >= most_cpus) {
            throw InputError{fmt::format("{} is not a list of cores; write it like 0-3,6", quote(text))};
        }
        return std::stoi(digits);
    };
    std::set<int> cpus;
    for (const std::string& piece : split(replace_all(std::string{trim(text)}, " ", ","), ',')) {
        if (piece.empty()) continue;
        const std::size_t dash = piece.find('-');
        const int first = number(piece.substr(0, dash));
        const int last = dash == std::string::npos ? first : number(piece.substr(dash + 1));
        for (int cpu = std::min(first, last); cpu <= std::max(first, last); ++cpu) cpus.insert(cpu);
    }
    return {cpus.begin(), cpus.end()};
}

std::string cpu_list_text(const CpuList& cpus) {
    std::vector<std::string> runs;
    for (std::size_t first = 0, last = 0; first < cpus.size(); first = ++last) {
        while (last + 1 < cpus.size() && cpus[last + 1] == cpus[last] + 1) ++last;
        runs.push_back(first == last ? std::to_string(cpus[first]) : fmt::format("{}-{}", cpus[first], cpus[last]));
    }
    return join(runs, ",");
}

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
