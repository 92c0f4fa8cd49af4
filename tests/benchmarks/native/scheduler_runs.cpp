// Times mixes of threads under this machine's kernel, on its first two cores, and each kind of thread alone.
// It prints results/scheduler-runs.json. Nothing else should be running.

#include <pthread.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <chrono>
#include <iostream>
#include <nlohmann/json.hpp>
#include <thread>

namespace {

using Clock = std::chrono::steady_clock;
using Json = nlohmann::ordered_json;

constexpr int cores = 2;
constexpr int trials = 5;

/// A program's threads repeat `work`, in millions of steps of a loop. They then meet if it has `barrier`, and sleep for
/// `sleep_s` or until the next `period_s`. With `cpu` they are pinned.
Json mixes() {
    return Json::parse(R"({
    "three-busy": {"busy": {"threads": 3, "work": 600}},
    "five-busy": {"busy": {"threads": 5, "work": 400}},
    "unequal": {"long": {"work": 900}, "middle": {"threads": 2, "work": 500}, "short": {"work": 200}},
    "late-start": {"early": {"threads": 2, "work": 900}, "late": {"threads": 2, "work": 300, "start_s": 0.5}},
    "nice": {"usual": {"threads": 2, "work": 600}, "kind": {"threads": 2, "work": 300, "nice": 5}},
    "pinned": {"pinned": {"threads": 2, "work": 400, "cpu": 0}, "free": {"work": 700}},
    "all-pinned": {"first": {"threads": 3, "work": 300, "cpu": 0},
                   "second": {"work": 4, "repeat": 100, "sleep_s": 0.005, "cpu": 1}},
    "barrier": {"team": {"threads": 3, "work": 12, "repeat": 40, "barrier": true}},
    "barrier-beside-busy": {"team": {"threads": 2, "work": 12, "repeat": 40, "barrier": true}, "busy": {"work": 800}},
    "sleepers": {"sleeper": {"threads": 4, "work": 8, "repeat": 50, "sleep_s": 0.01}},
    "busy-and-light": {"busy": {"threads": 2, "work": 800}, "light": {"threads": 2, "work": 1, "repeat": 100, "sleep_s": 0.01}},
    "busy-and-heavy": {"busy": {"threads": 2, "work": 700}, "heavy": {"threads": 2, "work": 15, "repeat": 30, "sleep_s": 0.015}},
    "frames": {"busy": {"threads": 3, "work": 500}, "frame": {"work": 3, "repeat": 100, "period_s": 0.016667}},
    "too-many-frames": {"frame": {"threads": 6, "work": 8, "repeat": 40, "period_s": 0.02}},
    "everything": {"busy": {"threads": 2, "work": 500, "nice": 2}, "frame": {"threads": 2, "work": 4, "repeat": 50, "period_s": 0.033333},
                   "sleeper": {"threads": 3, "work": 5, "repeat": 30, "sleep_s": 0.03, "start_s": 0.2}}})");
}

Clock::duration duration_of(const Json& program, const char* key) {
    return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>{program.value(key, 0.0)});
}

/// Each step waits for the last, so a neighbour on the same physical core hardly slows it.
void work(double millions) {
    volatile std::uint64_t kept = 1;
    std::uint64_t value = kept;
    for (auto step = static_cast<std::uint64_t>(millions * 1e6); step > 0; --step)
        value = (value ^ (value >> 29U)) * 0x9E3779B97F4A7C15U;
    kept = value;
}

struct Timing {
    double end_s = 0;
    double running_s = 0;
};

void run_thread(const Json& program, Clock::time_point zero, pthread_barrier_t& barrier, Timing& timing) {
    cpu_set_t allowed{};
    for (int cpu = 0; cpu < cores; ++cpu) {
        if (program.value("cpu", cpu) == cpu) CPU_SET(static_cast<std::size_t>(cpu), &allowed);
    }
    if (sched_setaffinity(0, sizeof allowed, &allowed) != 0 ||
        setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), program.value("nice", 0)) != 0)
        std::abort();
    Clock::time_point due = zero + duration_of(program, "start_s");
    for (int repeat = 0; repeat < program.value("repeat", 1); ++repeat) {
        due = std::max(due, Clock::now());
        std::this_thread::sleep_until(due);
        due += duration_of(program, "period_s");
        work(program.at("work"));
        if (program.value("barrier", false)) pthread_barrier_wait(&barrier);
        std::this_thread::sleep_for(duration_of(program, "sleep_s"));
    }
    timespec running{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &running);
    timing = {std::chrono::duration<double>{Clock::now() - zero}.count(),
              static_cast<double>(running.tv_sec) + static_cast<double>(running.tv_nsec) * 1e-9};
}

std::map<std::string, std::vector<Timing>> run(const Json& mix) {
    const Clock::time_point zero = Clock::now() + std::chrono::milliseconds{50};
    std::map<std::string, std::vector<Timing>> timings;
    std::map<std::string, pthread_barrier_t> barriers;
    std::vector<std::thread> threads;
    for (const auto& [name, program] : mix.items()) {
        timings[name].resize(program.value("threads", 1U));
        pthread_barrier_init(&barriers[name], nullptr, program.value("threads", 1U));
        for (Timing& timing : timings[name])
            threads.emplace_back(run_thread, std::cref(program), zero, std::ref(barriers[name]), std::ref(timing));
    }
    for (std::thread& thread : threads) thread.join();
    return timings;
}

double rounded(double seconds) { return std::round(seconds * 1e4) / 1e4; }

void add_trial(Json& mix) {
    for (Json& program : mix) {
        Json one = program;
        one["threads"] = 1;
        one["start_s"] = 0;
        const Timing alone = run({{"one", one}}).at("one").front();
        program["alone_s"].push_back(rounded(alone.end_s));
        program["alone_running_s"].push_back(rounded(alone.running_s));
    }
    for (const auto& [name, timings] : run(mix)) {
        Json& ends = mix[name]["end_s"].emplace_back();
        for (const Timing& timing : timings) ends.push_back(rounded(timing.end_s));
    }
}

}  // namespace

int main() try {
    Json all = mixes();
    for (int trial = 0; trial < trials; ++trial) {
        for (Json& mix : all) add_trial(mix);
    }
    utsname system{};
    uname(&system);
    const std::string release = static_cast<const char*>(system.release);
    std::cout << R"({"linux": ")" << release.substr(0, release.find('-')) << R"(", "cores": )" << cores
              << R"(, "mixes": {)";
    const char* separator = "\n";
    for (const auto& [name, mix] : all.items())
        std::cout << std::exchange(separator, ",\n") << Json(name) << ": " << mix;
    std::cout << "}}\n";
} catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
