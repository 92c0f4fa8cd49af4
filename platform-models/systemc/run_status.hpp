#pragma once

#include <cstdint>
#include <string>

#include "common/units.hpp"

namespace soctwin {

enum class Outcome { completed, runaway, shutdown, time_limit };

inline std::string_view name_of(Outcome outcome) {
    switch (outcome) {
        case Outcome::runaway: return "runaway";
        case Outcome::shutdown: return "shutdown";
        case Outcome::time_limit: return "time_limit";
        case Outcome::completed: break;
    }
    return "ok";
}

struct RunStatus {
    Outcome outcome = Outcome::completed;
    /// Why the run did not complete, as a sentence.
    std::string cause;
    std::uint64_t events = 0;
};

/// Where a device's busy time went. What the parts leave of `busy` is execution.
struct TimeAccount {
    Seconds busy;
    Seconds launching;
    /// Lost to a capped clock and to switching it.
    Seconds throttling;
    /// Lost to the other devices' DRAM traffic.
    Seconds contention;
    /// Waiting for DRAM as it would with the bus to itself.
    Seconds memory;
    /// Of its kernels, lost to threads on the same cores.
    Seconds sharing;
};

struct ThrottleAccount {
    /// Time spent under the requested clock.
    Seconds capped;
    /// How often it dropped there.
    std::uint64_t count = 0;
    Seconds first;
};

}  // namespace soctwin
