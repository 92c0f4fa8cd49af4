#pragma once

#include "hw-bridge/opencl/bound_kernel.hpp"
#include "hw-bridge/opencl/piece_sizer.hpp"
#include "hw-bridge/opencl/target.hpp"

namespace soctwin::bridge {

/// What one lane does of one launch: any of its work-groups, in pieces, with the results of a whole launch.
class LaunchPart {
public:
    struct Setup {
        const KernelProgram& program;
        std::size_t launch;
        DeviceContext& device;
        std::function<cl_mem(std::size_t)> memory;
        /// With counts, ranges are places in this lane's hand.
        Deal deal;
        /// It will only ever be given the whole range.
        bool is_alone;
        std::optional<Seconds> piece_time;
        const ExecutionOptions& options;
    };

    explicit LaunchPart(const Setup& setup);

    /// How many work-groups the device runs at once.
    std::uint64_t wave() const { return wave_; }

    void set_values(const ArgumentValues& values) const { kernel_.set_values(values); }
    /// Tells `done` of each piece: how many work-groups, and when.
    void run(GroupRange groups, const std::function<void(std::uint64_t, Interval)>& done);

    /// Runs single work-groups, for runtimes that compile a kernel at its first enqueue.
    void prime(GroupRange groups);

private:
    Interval run_piece(GroupRange groups);
    void shrink_groups();

    const Launch& launch_;
    const KernelCall& call_;
    const OpenClDevice& device_;
    const ExecutionOptions& options_;
    bool is_dealt_;
    BoundKernel kernel_;
    /// The launch's, or a part of it that the device accepts.
    BoundKernel::Shape local_;
    bool has_said_so_ = false;
    std::uint64_t wave_;
    PieceSizer sizer_;
};

}  // namespace soctwin::bridge
