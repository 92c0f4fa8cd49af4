#include "hw-bridge/record/thread_sampler.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "hw-bridge/probes/cpu_info.hpp"
#include "hw-bridge/system/clock.hpp"
#include "hw-bridge/system/perf_event.hpp"

namespace soctwin::bridge {
namespace {

constexpr Seconds shortest_wait = milliseconds(10);
/// The wait is at least this many times as long as a look took.
constexpr double rest_per_look = 20;
constexpr std::size_t most_followed_threads = 10'000;
/// Each thread's counters take three descriptors.
constexpr std::size_t most_counted_threads = 200;

/// Among the words of /proc/PID/stat that follow the name.
enum StatField : std::size_t { state = 0, user_ticks = 11, system_ticks = 12, nice = 16, processor = 36 };

std::vector<Descriptor> open_counters(int thread) {
    std::vector<Descriptor> group;
    for (const std::uint64_t event :
         {PERF_COUNT_HW_CPU_CYCLES, PERF_COUNT_HW_INSTRUCTIONS, PERF_COUNT_HW_CACHE_MISSES}) {
        perf_event_attr attributes{};
        attributes.type = PERF_TYPE_HARDWARE;
        attributes.config = event;
        attributes.read_format = PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_RUNNING;
        // Without this an ordinary user may count nothing.
        attributes.exclude_kernel = attributes.exclude_hv = 1;
        const int leader = group.empty() ? -1 : group.front().get();
        Descriptor counter = open_perf_event(attributes, thread, -1, leader);
        if (!counter.is_open()) break;
        group.push_back(std::move(counter));
    }
    if (group.size() < 2) group.clear();
    return group;
}

/// What follows "NAME:" in /proc/PID/status.
std::string status_value(const std::string& status, const std::string& name) {
    const std::size_t key = status.find("\n" + name + ":");
    if (key == std::string::npos) return "";
    const std::size_t first = status.find_first_not_of(" \t", key + name.size() + 2);
    return first == std::string::npos ? "" : status.substr(first, status.find('\n', first) - first);
}

}  // namespace

Hertz ThreadSampler::clock_of(int core) {
    if (const auto kilohertz = read_number(fmt::format("/sys/devices/system/cpu/cpu{}/cpufreq/scaling_cur_freq", core)))
        return Hertz{*kilohertz * 1e3};
    if (!nominal_clock_) nominal_clock_ = megahertz(leading_number(cpu_info("/", "cpu MHz")).value_or(0));
    return *nominal_clock_;
}

Seconds ThreadSampler::look() {
    const Seconds time = now();
    for (auto& thread : followed_) thread.second.is_seen = false;
    look_at_process(root_, std::nullopt, time - start_);
    for (auto thread = followed_.begin(); thread != followed_.end();) {
        if (!thread->second.is_seen) close(thread->second, time - start_);
        thread = thread->second.is_seen ? std::next(thread) : followed_.erase(thread);
    }
    last_look_ = time;
    return std::max(shortest_wait, rest_per_look * (now() - time));
}

void ThreadSampler::look_at_process(int process, std::optional<std::size_t> parent, Seconds time) {
    std::vector<int> ids{process};
    const fs::path tasks = fmt::format("/proc/{}/task", process);
    std::error_code ended;
    for (fs::directory_iterator task{tasks, ended}; !ended && task != fs::directory_iterator{}; task.increment(ended)) {
        if (const int id = std::stoi(task->path().filename()); id != process) ids.push_back(id);
    }
    for (const int id : ids) {
        if (followed_.count(id) == 0 && histories_.size() < most_followed_threads) {
            followed_[id] = {histories_.size(),
                             {},
                             followed_.size() < most_counted_threads ? open_counters(id) : std::vector<Descriptor>{}};
            histories_.push_back({"", parent, last_look_ - start_});
        }
        const auto thread = followed_.find(id);
        if (thread == followed_.end()) continue;
        if (id == process) parent = thread->second.history;
        const fs::path folder = tasks / std::to_string(id);
        thread->second.is_seen = look_at_thread(folder, thread->second, time);
        for (const std::string& child : words_of(read_attribute(folder / "children").value_or("")))
            look_at_process(std::stoi(child), thread->second.history, time);
    }
}

bool ThreadSampler::look_at_thread(const fs::path& folder, Followed& thread, Seconds time) {
    const std::vector<std::string> scheduled = words_of(read_attribute(folder / "schedstat").value_or(""));
    const std::string status = read_attribute(folder / "status").value_or("");
    const std::string stat = read_attribute(folder / "stat").value_or("");
    const std::size_t name_end = stat.rfind(')');
    const std::vector<std::string> fields =
        name_end != std::string::npos ? words_of(stat.substr(name_end + 1)) : std::vector<std::string>{};
    if (fields.size() <= processor || status.empty()) return false;
    ThreadHistory& history = histories_[thread.history];
    // A thread that has ended is looked at once more, for its last totals.
    const bool has_ended = fields[state] == "Z" || fields[state] == "X";
    if (has_ended && std::exchange(thread.has_ended, true)) return true;
    history.name = stat.substr(stat.find('(') + 1, name_end - stat.find('(') - 1);
    history.nice = std::stoi(fields[nice]);
    history.cpus = parse_cpu_list(status_value(status, "Cpus_allowed_list"));
    if (history.cpus.size() >= static_cast<std::size_t>(sysconf(_SC_NPROCESSORS_ONLN))) history.cpus.clear();
    thread.was_runnable = fields[state] == "R";

    Totals totals = thread.totals;
    totals.sleeps = leading_number(status_value(status, "voluntary_ctxt_switches")).value_or(0);
    if (scheduled.size() >= 2) {
        totals.running = Seconds{std::stod(scheduled[0]) * 1e-9};
        totals.waiting = Seconds{std::stod(scheduled[1]) * 1e-9};
    } else {
        totals.running = Seconds{(std::stod(fields[user_ticks]) + std::stod(fields[system_ticks])) /
                                 static_cast<double>(sysconf(_SC_CLK_TCK))};
    }
    // Their number, the nanoseconds in which they ran, and their counts.
    std::array<std::uint64_t, 5> group{};
    if (!thread.counters.empty() && ::read(thread.counters.front().get(), group.data(), sizeof group) > 0) {
        totals.counted = Seconds{static_cast<double>(group[1]) * 1e-9};
        std::copy(group.begin() + 2, group.end(), totals.counts.begin());
    }
    const Totals before = std::exchange(thread.totals, totals);
    ThreadSample sample{time, totals.running - before.running, totals.waiting - before.waiting,
                        totals.sleeps - before.sleeps, std::stoi(fields[processor])};
    const auto gained = [&](std::size_t event) { return totals.counts.at(event) - before.counts.at(event); };
    if (sample.running > Seconds{}) {
        const Hertz clock = clock_of(sample.core);
        // The counters miss the kernel's part of the time, and time on a cluster whose own they are not.
        const Hertz counted_clock = gained(0) > 0 ? gained(0) / (totals.counted - before.counted) : Hertz{};
        sample.cycles = sample.running * std::max(clock, counted_clock);
        sample.instructions = gained(0) > 0 ? sample.cycles * gained(1) / gained(0) : 0;
        sample.misses = gained(0) > 0 ? sample.cycles * gained(2) / gained(0) : 0;
    }
    const auto slept = [](const ThreadSample& each) {
        return each.running + each.waiting == Seconds{} && each.sleeps == 0;
    };
    if (slept(sample) && !history.samples.empty() && slept(history.samples.back())) history.samples.pop_back();
    history.samples.push_back(sample);
    return true;
}

/// A thread that was running at the last look is taken to have run for half of the time since.
void ThreadSampler::close(const Followed& thread, Seconds time) {
    ThreadHistory& history = histories_[thread.history];
    if (!thread.was_runnable || history.samples.empty()) return;
    ThreadSample last = history.samples.back();
    const Seconds length = last.end - (history.samples.size() > 1 ? (history.samples.end() - 2)->end : history.start);
    const double share = (time - last.end) / 2 / length;
    history.samples.push_back({(last.end + time) / 2, share * last.running, share * last.waiting, 0, last.core,
                               share * last.cycles, share * last.instructions, share * last.misses});
}

std::vector<ThreadHistory> ThreadSampler::finish() {
    for (const auto& thread : followed_) close(thread.second, now() - start_);
    followed_.clear();
    return std::move(histories_);
}

}  // namespace soctwin::bridge
