#pragma once

#include <memory>

#include "platform-models/description/platform.hpp"
#include "platform-models/governors/linux_kernel.hpp"
#include "platform-models/scheduling/run_queues.hpp"

namespace soctwin {
namespace plugin {
class Board;
}

/// A time that never comes.
inline constexpr Seconds never{HUGE_VAL};

struct Migration {
    ThreadId thread;
    CoreId to;
};

/// Decides on which core each thread runs. It is asked only when something has changed, or when it asked to be.
class CpuPolicy {
public:
    virtual ~CpuPolicy() = default;

    /// An online core among those allowed, for a thread that starts or wakes, or whose core went offline.
    virtual CoreId place(const RunQueues& queues, ThreadId id) = 0;
    /// A runnable thread that moves now. It is asked again until there is none.
    virtual std::optional<Migration> next_migration(const RunQueues& queues) = 0;
    /// When it may have a migration although nothing else changes. Asked after the last migration of an instant.
    virtual Seconds next_review(const RunQueues& queues) = 0;
    /// For users' own policies.
    virtual void set_board(plugin::Board& /*board*/) {}
};

/// "cfs" and "eas".
std::vector<std::string> cpu_policy_names();

/// Whether the clusters differ in capacity. If not, Linux leaves EAS off.
bool has_unequal_cpus(const Platform& platform);

std::unique_ptr<CpuPolicy> make_cpu_policy(const std::string& name, const Platform& platform,
                                           const LinuxKernel& kernel);

}  // namespace soctwin
