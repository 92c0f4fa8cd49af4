#pragma once

#include "hw-bridge/opencl/bound_kernel.hpp"
#include "hw-bridge/opencl/target.hpp"

namespace soctwin::bridge {

struct TimedShape {
    BoundKernel::Shape local{};
    Seconds time;
};

struct TunedLaunch {
    /// The kernel's own limit on this device.
    std::uint64_t largest_group = 0;
    /// The workload's own shape first, if the device accepts it.
    std::vector<TimedShape> tried;
    /// The kernel's result depends on its work-group size, so no other was tried.
    bool is_fixed = false;

    const TimedShape& best() const;
};

struct TuneOptions {
    std::uint64_t largest_group;
    /// Of these runs of a shape the fastest counts.
    std::uint64_t repeats;
    std::function<bool()> is_too_hot;
};

/// Times each launch on one lane with work-groups of each power of two (Prakash et al., 2015).
std::vector<TunedLaunch> tune(const KernelProgram& program, const Target& target, const TuneOptions& options);

}  // namespace soctwin::bridge
