#pragma once

#include <memory>

#include "sim/sweep/mpi/ranks.hpp"
#include "sim/sweep/workers.hpp"

namespace soctwin {

/// Null unless an MPI launcher started this process. Throws a RunError if one did and the build has no MPI.
std::unique_ptr<Ranks> join_ranks();

/// On rank 0: hands the tasks to the other ranks as they finish earlier ones. Each must have the
/// same `fingerprint`, since every machine reads the input files for itself.
void lead_ranks(Ranks& ranks, const Tasks& tasks, std::uint64_t fingerprint);

/// On every other rank: performs what rank 0 sends, until it has no more.
void serve_leader(Ranks& ranks, const Tasks& tasks, std::uint64_t fingerprint);

}  // namespace soctwin
