#pragma once

#include <set>

#include "workloads/description/replay.hpp"
#include "workloads/profiler/observation.hpp"
#include "workloads/profiler/oclgrind/kernel_shape.hpp"
#include "workloads/profiler/oclgrind/machine.hpp"

namespace soctwin::profiler {

/// Runs launches on a workload's buffers, each in full if that fits the budget and otherwise in part.
class WorkloadSampler {
public:
    /// `limit` is the most instructions that one work-item may take.
    WorkloadSampler(const KernelProgram& program, std::uint64_t limit) : machine_{program}, limit_{limit} {}

    Observation observe(std::size_t launch, std::uint64_t budget);
    /// The buffers then lack its results.
    void skip(std::size_t launch);
    /// The present command of `replay`, which is a `set` or a copy.
    void carry_out(const HostCommand& command, Replay& replay);
    bool follows_data(std::size_t launch);

private:
    struct Manner {
        /// Iterations of long loops.
        bool may_leave_out = true;
        /// A group that passed the limit. It alone then runs, for longer.
        std::optional<Id> long_group = {};
        bool forgives_overruns = false;
    };

    Observation attempt(std::size_t launch, const Manner& manner, KernelShape& shape);
    std::string unfinished_input_of(std::size_t launch) const;

    Machine machine_;
    std::uint64_t budget_ = 0;
    std::uint64_t limit_;
    /// Buffers of whole numbers that a sampled launch wrote in part.
    std::set<std::size_t> unfinished_;
};

}  // namespace soctwin::profiler
