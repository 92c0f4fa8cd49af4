#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "common/text/strings.hpp"
#include "hw-bridge/probes/finders.hpp"
#include "hw-bridge/system/perf_event.hpp"

namespace soctwin::bridge {
namespace {

/// Cycles, instructions, and the L2 refills and write-backs that make DRAM traffic. An A7 has just four counters.
constexpr std::array<std::uint64_t, 4> default_arm_events{0x11, 0x08, 0x17, 0x18};

struct Counter {
    std::string name;
    Descriptor descriptor;
    /// The count, and the nanoseconds for which it was enabled and for which it was running.
    std::optional<std::array<std::uint64_t, 3>> last;
};

/// The events of one core. Each is opened on its core's own PMU, whatever runs there: an event that
/// follows a task stops counting when the task moves to the other cluster.
class CoreCounters final : public Probe {
public:
    CoreCounters(std::vector<Counter> counters, std::string pmu)
        : counters_{std::move(counters)}, pmu_{std::move(pmu)} {}

    std::vector<Signal> signals() const override {
        std::vector<Signal> signals;
        for (const Counter& counter : counters_)
            signals.push_back({ChannelKind::counter, counter.name, "perf_event " + pmu_});
        return signals;
    }

    std::vector<Reading> read(Seconds /*time*/) override {
        std::vector<Reading> readings;
        for (Counter& counter : counters_) readings.push_back(advance(counter));
        // On some kernels the counters go dead after a while.
        if (std::all_of(readings.begin(), readings.end(), [](Reading rate) { return rate.value_or(0) == 0; })) {
            readings.assign(readings.size(), std::nullopt);
        }
        return readings;
    }

private:
    /// Per second of running, which is also right when more events than counters take turns.
    static Reading advance(Counter& counter) {
        std::array<std::uint64_t, 3> values{};
        if (::read(counter.descriptor.get(), values.data(), sizeof values) != sizeof values) return std::nullopt;
        const auto before = std::exchange(counter.last, values);
        if (!before || values[2] <= (*before)[2]) return std::nullopt;
        return static_cast<double>(values[0] - (*before)[0]) / (static_cast<double>(values[2] - (*before)[2]) * 1e-9);
    }

    std::vector<Counter> counters_;
    std::string pmu_;
};

Descriptor open_event(std::uint32_t pmu_type, std::uint64_t event, int cpu) {
    perf_event_attr attributes{};
    attributes.type = pmu_type;
    attributes.config = event;
    attributes.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
    return open_perf_event(attributes, -1, cpu);
}

std::vector<std::uint64_t> events_for(const Board& board, int cpu, const std::vector<std::string>& asked) {
    std::vector<std::string> names;
    for (const Cluster& cluster : board.clusters) names.push_back(cluster.name);
    std::vector<std::uint64_t> events;
    for (const std::string& text : asked) {
        const std::vector<std::string> parts = split(text, ':');
        const auto cluster = std::find(names.begin(), names.end(), parts[0]);
        char* end = nullptr;
        const std::uint64_t event = std::strtoull(parts.back().c_str(), &end, 16);
        if (!matches("0x?*", parts.back()) || *end != '\0' || parts.size() > (cluster == names.end() ? 1U : 2U)) {
            throw InputError{fmt::format(
                "{} is not a counter; write gpu, an event number such as 0x17, or CLUSTER:0x17 with one of: {}",
                quote(text), join(names))};
        }
        const CpuList all{cpu};
        const CpuList& cpus =
            parts.size() == 1 ? all : board.clusters[static_cast<std::size_t>(cluster - names.begin())].cpus;
        if (std::count(cpus.begin(), cpus.end(), cpu) > 0) events.push_back(event);
    }
    return events;
}

void add_pmu(const Board& board, const fs::path& pmu, const std::vector<std::string>& asked, Findings& findings) {
    const std::string name = pmu.filename();
    const auto type = static_cast<std::uint32_t>(read_number(pmu / "type").value_or(PERF_TYPE_RAW));
    CpuList cpus = parse_cpu_list(read_attribute(pmu / "cpus").value_or(""));
    if (cpus.empty()) cpus = usable_cpus();
    for (const int cpu : cpus) {
        std::vector<std::uint64_t> events = events_for(board, cpu, asked);
        if (asked.empty() && matches("armv*", name))
            events.assign(default_arm_events.begin(), default_arm_events.end());
        std::vector<Counter> counters;
        for (const std::uint64_t event : events) {
            Descriptor descriptor = open_event(type, event, cpu);
            if (!descriptor.is_open()) {
                const bool is_denied = errno == EACCES || errno == EPERM;
                findings.problems.push_back(fmt::format(
                    "cannot count event 0x{:02x} of {} on core {}: {}{}", event, name, cpu, std::strerror(errno),
                    is_denied ? "; run as root, or write 0 to /proc/sys/kernel/perf_event_paranoid" : ""));
                return;
            }
            counters.push_back({fmt::format("{}.0x{:02x}", board.core_name(cpu), event), std::move(descriptor), {}});
        }
        findings.probes.push_back(std::make_unique<CoreCounters>(std::move(counters), name));
    }
}

}  // namespace

void find_cpu_counters(const Board& board, const std::vector<std::string>& events, Findings& findings) {
    // A misspelt event is an error on any board.
    events_for(board, 0, events);
    const auto pmus = find_paths(board.root / "sys/bus/event_source/devices", {"armv*", "cpu", "cpu_core", "cpu_atom"});
    if (pmus.empty() && !events.empty()) findings.problems.emplace_back("this kernel offers no CPU counters");
    for (const fs::path& pmu : pmus) add_pmu(board, pmu, events, findings);
}

}  // namespace soctwin::bridge
