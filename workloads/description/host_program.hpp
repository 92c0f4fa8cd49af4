#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/error.hpp"
#include "common/units.hpp"

namespace soctwin {

struct BufferOffset {
    /// Among the workload's buffers, in the order of its file.
    std::size_t buffer = 0;
    std::uint64_t offset = 0;
};

/// One step of the program that drives the kernels.
struct HostCommand {
    /// Those up to `fill` move bytes. `set` and `expect` are for a replay, and take no time in the twin.
    enum class Kind { write, read, map, unmap, copy, fill, launch, wait, set, expect, repeat, work };
    /// Stands for the host where a queue's number would.
    static constexpr std::size_t host = 0;

    Kind kind = Kind::work;
    /// What the host does before it.
    Seconds sleep = {};
    double host_cycles = 0;
    /// The queue that it joins, from 1.
    std::size_t queue = host;
    /// Among the workload's launches.
    std::size_t launch = 0;
    std::uint64_t bytes = 0;

    /// A wait ends when that queue has done all that it was given before, except for its last few commands.
    std::size_t awaited = 0;
    std::uint64_t except = 0;

    /// A repeat runs the `length` commands after it that many times.
    std::uint64_t rounds = 0;
    std::size_t length = 0;

    /// What a `set` or a `copy` writes, and what an `expect` or a `copy` reads.
    std::optional<BufferOffset> to = {};
    std::optional<BufferOffset> from = {};
    /// Where its bytes are in their file. Without it, they follow the furthest ones that were taken.
    std::optional<std::uint64_t> at = {};
    /// If not empty, these bytes are repeated in place of any from the file.
    std::vector<std::byte> pattern = {};
    Place place = {};

    bool moves_bytes() const { return kind <= Kind::fill; }
};

/// The keys of the kinds, but for `work`, which has none.
inline constexpr std::array<const char*, 11> host_command_names{"write",  "read", "map", "unmap",  "copy",  "fill",
                                                                "launch", "wait", "set", "expect", "repeat"};
inline constexpr std::size_t most_queues = 64;
inline constexpr std::size_t deepest_repeats = 8;
/// The limits on commands: as they are listed, and as they run, with their repeats.
inline constexpr std::size_t most_listed_commands = 1'000'000;
inline constexpr double most_commands_run = 1e8;

/// The commands of one iteration, with their sums.
struct HostProgram {
    struct Moves {
        double count = 0;
        double bytes = 0;
    };

    std::vector<HostCommand> commands;
    /// The highest number of a queue that any command names.
    std::size_t queues = 1;
    double commands_run = 0;
    double host_cycles = 0;
    Seconds sleep;
    /// By kind.
    std::array<Moves, 6> moves{};
    /// How often each launch runs, and all of them.
    std::vector<double> runs;
    double launches_run = 0;

    HostProgram(std::vector<HostCommand> listed, std::size_t launches);

    /// Its launches one after another, with nothing in between, as the bridge runs them.
    HostProgram kernels_alone() const;
};

/// Goes through the commands of one iteration, round by round. They must outlive it.
class CommandCursor {
public:
    explicit CommandCursor(const std::vector<HostCommand>& commands) : commands_{&commands} {}

    /// Never a repeat. Null after the last.
    const HostCommand* next();

private:
    struct Loop {
        std::size_t first;
        std::size_t end;
        std::uint64_t rounds_left;
    };

    const std::vector<HostCommand>* commands_;
    std::size_t next_ = 0;
    std::vector<Loop> loops_;
};

}  // namespace soctwin
