#include "platform-models/scheduling/cfs.hpp"

#include "common/cluster_names.hpp"
#include "platform-models/scheduling/capacity.hpp"

namespace soctwin {
namespace {

using Core = RunQueues::Core;

/// Linux's `imbalance_pct`: loads that are nearer than this count as even.
constexpr double uneven = 1.17;
/// A busy core balances every 16 ms for each core of its domain. Most threads share a cluster of at most eight.
constexpr Seconds balance_interval_per_core = milliseconds(16);
constexpr std::size_t largest_domain = 8;
/// Linux's `sched_nr_migrate`: how many of a queue's threads a balance looks at.
constexpr std::size_t most_threads_looked_at = 32;
constexpr double load_rounding = 1e-9;

double relative_load(const Core& core) { return core.load / core.capacity.allowed; }

/// Of the threads that may move and are no heavier than `most_weight`, the one that has been there longest.
std::optional<ThreadId> thread_to_move(const RunQueues& queues, const Core& from, CoreId to, double most_weight) {
    std::optional<ThreadId> oldest;
    for (const RunQueues::Queue& queue : from.queues) {
        if (queue.threads.empty() || queue.attributes->weight > most_weight || !queue.attributes->allows(to)) continue;
        for (std::size_t i = 0; i < std::min(queue.threads.size(), most_threads_looked_at); ++i) {
            const ThreadId id = queue.threads[i];
            if (!oldest || queues.threads()[id].since < queues.threads()[*oldest].since) oldest = id;
        }
    }
    return oldest;
}

/// The largest idle core takes a thread from the most loaded core on which one waits.
std::optional<Migration> pull_to_idle_core(const RunQueues& queues) {
    const PerCore<Core>& cores = queues.cores();
    std::optional<Migration> best;
    std::pair<double, double> best_rank;
    for (const Core& from : cores) {
        if (from.threads < 2) continue;
        for (const CoreId to : cores.ids()) {
            if (!cores[to].is_idle()) continue;
            const std::pair rank{cores[to].capacity.allowed, relative_load(from)};
            if (best && rank <= best_rank) continue;
            if (const auto thread = thread_to_move(queues, from, to, HUGE_VAL)) {
                best = {*thread, to};
                best_rank = rank;
            }
        }
    }
    return best;
}

/// Calls `visit` with each thread that has a core to itself, and the largest idle core that would be a gain to it.
template <typename Visit>
void for_each_way_up(const RunQueues& queues, const Visit& visit) {
    const PerCore<Core>& cores = queues.cores();
    double largest_idle = 0;
    for (const Core& core : cores) largest_idle = std::max(largest_idle, core.is_idle() ? core.capacity.allowed : 0);
    for (const Core& from : cores) {
        double to_beat = same_capacity * from.capacity.allowed;
        if (from.threads != 1 || largest_idle <= to_beat) continue;
        const RunQueues::Queue& queue = *std::find_if(from.queues.begin(), from.queues.end(),
                                                      [](const auto& each) { return !each.threads.empty(); });
        std::optional<CoreId> best;
        for (const CoreId to : queue.attributes->cores) {
            if (!cores[to].is_idle() || cores[to].capacity.allowed <= to_beat) continue;
            best = to;
            to_beat = cores[to].capacity.allowed;
        }
        if (best) visit(from, queue.threads.front(), *best);
    }
}

/// Of the threads that have outgrown their cores, that on the smallest goes first.
std::optional<Migration> move_misfit(const RunQueues& queues) {
    std::optional<Migration> best;
    double smallest = HUGE_VAL;
    for_each_way_up(queues, [&](const Core& from, ThreadId id, CoreId to) {
        if (from.capacity.allowed >= smallest ||
            fit_of(queues.estimated_utilization(id), from.clamp, from.capacity) == Fit::whole)
            return;
        best = {id, to};
        smallest = from.capacity.allowed;
    });
    return best;
}

/// A move from a loaded core to a less loaded one. The thread may weigh `slack` times what would even the two out.
/// `is_uneven` is set if there is any such pair of cores.
std::optional<Migration> move_to_lighter_core(const RunQueues& queues, double slack, std::size_t turn,
                                              bool& is_uneven) {
    const PerCore<Core>& cores = queues.cores();
    std::optional<Migration> best;
    double best_gap = 0;
    for (const Core& from : cores) {
        for (std::size_t i = 0; from.threads > 1 && i < cores.size(); ++i) {
            const CoreId id{(turn + i) % cores.size()};
            const Core& to = cores[id];
            const double gap = relative_load(from) - relative_load(to);
            if (!to.is_online || relative_load(from) <= uneven * relative_load(to) || gap <= best_gap) continue;
            is_uneven = true;
            const double excess = gap / (1 / from.capacity.allowed + 1 / to.capacity.allowed);
            if (const auto thread = thread_to_move(queues, from, id, slack * excess * (1 + load_rounding))) {
                best = {*thread, id};
                best_gap = gap;
            }
        }
    }
    return best;
}

}  // namespace

CoreId least_loaded_core(const RunQueues& queues, ThreadId id) {
    const ThreadAttributes& attributes = *queues.threads()[id].attributes;
    std::optional<CoreId> best;
    std::tuple<bool, double, double> best_rank;
    for (const CoreId each : attributes.cores) {
        const Core& core = queues.cores()[each];
        const std::tuple rank{core.threads > 0, (core.load + attributes.weight) / core.capacity.allowed,
                              core.utilization};
        if (!core.is_online || (best && rank >= best_rank)) continue;
        best = each;
        best_rank = rank;
    }
    return best.value();
}

CoreId Cfs::place(const RunQueues& queues, ThreadId id) {
    const RunQueues::Thread& thread = queues.threads()[id];
    if (!thread.core || !queues.cores()[*thread.core].is_online) return least_loaded_core(queues, id);
    // The first idle core that it fits, counting from its last; or else the largest idle one; or else its last.
    const CoreSet& allowed = thread.attributes->cores;
    const auto last =
        static_cast<std::size_t>(std::find(allowed.begin(), allowed.end(), *thread.core) - allowed.begin());
    const DeviceId last_cluster = queues.cores()[*thread.core].cluster;
    const double utilization = queues.estimated_utilization(id);
    CoreId best = *thread.core;
    std::tuple<Fit, double, bool> best_rank{Fit::none, -1, false};
    for (std::size_t i = 0; i < allowed.size(); ++i) {
        const CoreId each = allowed[(last + i) % allowed.size()];
        const Core& core = queues.cores()[each];
        if (!core.is_idle()) continue;
        const Fit fit = fit_of(utilization, thread.attributes->clamp, core.capacity);
        if (fit == Fit::whole && core.cluster == last_cluster) return each;
        const std::tuple rank{fit, fit == Fit::whole ? 0 : core.capacity.allowed, core.cluster == last_cluster};
        if (rank <= best_rank) continue;
        best = each;
        best_rank = rank;
    }
    return best;
}

std::optional<Migration> Cfs::next_migration(const RunQueues& queues) {
    if (const auto pulled = pull_to_idle_core(queues)) return pulled;
    if (const auto misfit = move_misfit(queues)) return misfit;
    return queues.time().value() + load_rounding >= next_balance_.value() ? balance_busy_cores(queues) : std::nullopt;
}

std::optional<Migration> Cfs::balance_busy_cores(const RunQueues& queues) {
    bool is_uneven = false;
    if (const auto evening = move_to_lighter_core(queues, 1, turn_, is_uneven)) {
        has_failed_ = false;
        return evening;
    }
    next_balance_ = never;
    // After a failed balance Linux counts each thread at half its weight. So three threads on two cores take turns
    // at having one to themselves.
    const auto turn = is_uneven && has_failed_ ? move_to_lighter_core(queues, 2, turn_, is_uneven) : std::nullopt;
    if (!is_uneven || (has_failed_ && !turn)) even_version_ = queues.version();
    has_failed_ = is_uneven && !has_failed_;
    if (turn) turn_ = turn->to.index() + 1;
    return turn;
}

Seconds Cfs::next_review(const RunQueues& queues) {
    const PerCore<Core>& cores = queues.cores();
    const bool is_crowded = std::any_of(cores.begin(), cores.end(), [](const Core& core) { return core.threads > 1; });
    const Seconds interval = static_cast<double>(std::min(cores.size(), largest_domain)) * balance_interval_per_core;
    next_balance_ = is_crowded && even_version_ != queues.version() ? next_multiple(interval, queues.time()) : never;
    Seconds review = next_balance_;
    for_each_way_up(queues, [&](const Core& from, ThreadId id, CoreId /*to*/) {
        if (fit_of(1, from.clamp, from.capacity) == Fit::whole) return;
        const Seconds wait =
            RunQueues::time_to_rise(from, queues.utilization(id), from.capacity.allowed / capacity_headroom);
        review = std::min(review, next_multiple(tick_, queues.time(), wait));
    });
    return review;
}

}  // namespace soctwin
