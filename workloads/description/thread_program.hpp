#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/text/expression.hpp"
#include "common/units.hpp"
#include "common/yaml/node.hpp"

namespace soctwin {
namespace yaml {
class Value;
}

/// What a phase took where it was recorded, DRAM stalls included.
struct MeasuredPhase {
    std::string cluster;
    double cycles = 0;
    Hertz clock;
};

/// What each thread of a program does next: it works, waits at the barrier, and sleeps. Any of them may be left out.
struct Phase {
    /// At most one of the two is given. Cycles are the same on every core.
    double instructions = 0;
    double cycles = 0;
    /// Without DRAM stalls. A number or a map by cluster, as written, since only a platform gives the names a meaning.
    std::optional<yaml::Node> ipc;
    /// In place of `ipc`, on the cluster that it names.
    std::optional<MeasuredPhase> measured;
    /// What passes the cluster's own caches, and the share of it that no prefetcher foresees.
    Bytes dram_bytes;
    double scattered = 0;
    /// Scales the core's dynamic power.
    double activity = 1;
    bool has_barrier = false;
    Seconds sleep;
    /// The first that many threads work and sleep. All of them meet at the barrier.
    std::size_t threads = 1;
    std::uint64_t repeat = 1;

    bool has_work() const { return instructions + cycles > 0; }
};

/// Threads that each go through the same phases.
struct ThreadProgram {
    std::string name;
    std::size_t threads = 1;
    /// As written. Absent for any core.
    std::optional<yaml::Node> cpus;
    std::vector<Phase> phases;
    std::uint64_t repeat = 1;
    /// The least time from the start of one repeat to that of the next.
    std::optional<Seconds> period;
    /// The programs that must end first, which come before it in the list, and the time from then to its start.
    std::vector<std::size_t> after;
    Seconds start;
    int nice = 0;
    /// Its `uclamp`, as shares of the fastest core's capacity.
    double least_utilization = 0;
    double most_utilization = 1;
    /// The data that its `dram_bytes` go over again and again. 0 if it uses none twice.
    Bytes footprint;
    Place place;
};

inline constexpr std::size_t most_threads = 100'000;
/// Over all threads and repeats.
inline constexpr double most_phases_run = 1e8;

/// Each comes after those that it waits for, and otherwise they are in the order of their names.
std::vector<ThreadProgram> read_thread_programs(const yaml::Value& programs, const Variables& sizes);

}  // namespace soctwin
