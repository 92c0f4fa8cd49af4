#pragma once

#include "sim/runtime/program.hpp"
#include "workloads/description/task_graph.hpp"

namespace soctwin {

/// One device's part of a command.
struct Part {
    DeviceId device;
    Job job;
    /// 0 for serial work.
    std::uint64_t groups = 0;
    /// With the device and the bus to itself.
    Seconds time;
    /// It is the host's work beside a kernel.
    bool is_feed = false;
    std::size_t launch = 0;
    /// No later part of its command runs on its device.
    bool is_last = true;
};

/// Parts that run side by side, but in their order where they share a device. A task's next command waits for all of
/// them.
struct DeviceCommand {
    enum class Kind { enqueue, transfer, serial, kernel };

    Kind kind = Kind::kernel;
    std::size_t launch = 0;
    /// If dynamic or guided, the parts only name the devices that take chunks, and their likely time.
    SplitMethod method = SplitMethod::shares;
    std::vector<Part> parts;
    /// For a transfer, the device whose data the host moves.
    DeviceId data_of = {};
};

/// One way to run a task's launches once.
struct Placement {
    std::vector<DeviceCommand> commands;
    /// Where the commands of each launch start.
    std::vector<std::size_t> launch_starts;
    /// Those that do its work; the host's enqueueing is left out.
    std::vector<DeviceId> devices;
    /// Where a host program decides the order, this is only the least time that it can take.
    Seconds time;
    /// For a host program, which does the enqueueing itself: each device's share of all the work-groups.
    Shares shares;

    bool is_of_host_program() const { return !shares.empty(); }
    std::size_t end_of(std::size_t launch) const {
        return launch + 1 < launch_starts.size() ? launch_starts[launch + 1] : commands.size();
    }
};

/// What a balanced task's kernels took, over all their runs and with the waits behind other tasks.
struct BalancedTimes {
    PerDevice<Seconds> parts;
    /// Of the parts that ended last. These sum to the kernels' time.
    PerDevice<Seconds> last_parts;
    /// How often all its launches have run, and when they last ended.
    std::uint64_t runs = 0;
    Seconds last_end = {};
};

/// Whether the scenario's `kernel_split` replaces the given shares for the kernels that it names.
enum class KernelSplit { applies, is_ignored };

/// A command of one job for moving data.
DeviceCommand transfer_command(const Program& program, const TransferJob& moved);

/// Lowers a task to commands. A balanced split must have its shares. A dynamic or guided one uses the scenario's
/// devices.
Placement place(const Program& program, const Task& task, const DeviceSplit& split, KernelSplit kernel_split);

}  // namespace soctwin
