#pragma once

#include <functional>
#include <vector>

#include "hw-bridge/opencl/argument_objects.hpp"
#include "hw-bridge/opencl/device_context.hpp"
#include "hw-bridge/opencl/pieces.hpp"
#include "workloads/description/kernel_program.hpp"
#include "workloads/description/replay.hpp"

namespace soctwin::bridge {

/// On the bridge's clock.
struct Interval {
    Seconds start;
    Seconds end;

    Seconds length() const { return end - start; }
};

/// One launch's kernel, built for one device, with its arguments set.
class BoundKernel {
public:
    using Shape = std::array<std::uint64_t, 3>;

    /// `memory` gives the device's copy of the program's buffer of that index.
    BoundKernel(DeviceContext& device, const KernelProgram& program, std::size_t launch, const std::string& prelude,
                const std::function<cl_mem(std::size_t)>& memory);

    /// The kernel's own limit, which registers may put below the device's.
    std::uint64_t largest_group() const { return largest_group_; }
    bool accepts(const Shape& local) const;
    void set_values(const ArgumentValues& values) const;

    /// Runs the boxes to their end. Returns nothing if the device refuses work-groups of that shape
    /// before any has run. Throws a RunError if it fails otherwise.
    std::optional<Interval> run(const std::vector<Box>& boxes, const Shape& local, const Shape& offset) const;

private:
    void set_arguments(const KernelCall& call, const std::function<cl_mem(std::size_t)>& memory);

    const DeviceContext& device_;
    const Launch& launch_;
    ArgumentObjects objects_{device_};
    Owned<cl_kernel> kernel_;
    std::uint64_t largest_group_ = 1;
};

}  // namespace soctwin::bridge
