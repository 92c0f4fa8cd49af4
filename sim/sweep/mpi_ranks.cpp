#include "sim/sweep/mpi_ranks.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "common/error.hpp"
#include "common/files/companion.hpp"

namespace soctwin {
namespace {

constexpr const char* plugin_name = "libsoctwin-mpi.so";
/// With more ranks than this, rank 0 only hands out tasks and performs none.
constexpr int most_ranks_with_a_working_leader = 16;
/// A rank queues a few tasks, so that it need not wait while rank 0 performs one.
constexpr std::size_t most_queued_tasks = 8;
/// A queue is at most this fraction of a rank's tasks, so that the ranks still finish together.
constexpr std::size_t queues_per_share = 8;

bool is_launched() {
    for (const char* size : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
        if (const char* count = std::getenv(size)) return std::atoi(count) > 1;
    }
    // As under srun --mpi=pmix.
    return std::getenv("PMIX_RANK") != nullptr;
}

}  // namespace

std::unique_ptr<Ranks> join_ranks() {
    if (!is_launched()) return nullptr;
    const std::filesystem::path path = companion_path(plugin_name);
    // Open MPI's own plug-ins look for its symbols in the global scope.
    void* plugin = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
    void* entry = plugin != nullptr ? dlsym(plugin, "soctwin_join_ranks") : nullptr;
    if (entry == nullptr) {
        throw RunError{
            fmt::format("this build cannot use MPI ({}); install libopenmpi-dev and configure it again, or "
                        "run without mpirun",
                        dlerror())};
    }
    return std::unique_ptr<Ranks>{reinterpret_cast<decltype(&soctwin_join_ranks)>(entry)()};
}

void lead_ranks(Ranks& ranks, const Tasks& tasks, std::uint64_t fingerprint) {
    for (int heard = 1; heard < ranks.count(); ++heard) {
        const Ranks::Message greeting = *ranks.receive(true);
        if (greeting.text == std::to_string(fingerprint)) continue;
        throw InputError{
            fmt::format("rank {} read another sweep than rank 0; give every machine the same arguments "
                        "and files",
                        greeting.sender)};
    }
    const std::size_t total = tasks.count();
    std::size_t taken = 0;
    std::size_t next = 0;
    const auto take = [&] {
        while (!tasks.wanted[next]) ++next;
        ++taken;
        return next++;
    };
    std::size_t awaited = 0;
    const auto send_next = [&](int rank) {
        if (taken == total) return;
        ranks.send(rank, std::to_string(take()));
        ++awaited;
    };
    const std::size_t fair_share = total / static_cast<std::size_t>(ranks.count());
    for (std::size_t round = 0; round < std::clamp<std::size_t>(fair_share / queues_per_share, 1, most_queued_tasks);
         ++round) {
        for (int rank = 1; rank < ranks.count(); ++rank) send_next(rank);
    }
    while (taken < total || awaited > 0) {
        const bool can_work = taken < total && ranks.count() <= most_ranks_with_a_working_leader;
        if (const auto answer = ranks.receive(!can_work)) {
            --awaited;
            send_next(answer->sender);
            tasks.collect(answer->text);
        } else {
            tasks.collect(tasks.perform(take()));
        }
    }
    for (int rank = 1; rank < ranks.count(); ++rank) ranks.send(rank, "");
}

void serve_leader(Ranks& ranks, const Tasks& tasks, std::uint64_t fingerprint) {
    ranks.send(0, std::to_string(fingerprint));
    for (std::string task = ranks.receive(true)->text; !task.empty(); task = ranks.receive(true)->text) {
        ranks.send(0, tasks.perform(std::stoul(task)));
    }
}

}  // namespace soctwin
