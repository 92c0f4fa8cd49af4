#pragma once

#include <deque>

#include "hw-bridge/opencl/shared_buffer.hpp"
#include "hw-bridge/opencl/target.hpp"
#include "hw-bridge/system/pinned_thread.hpp"
#include "workloads/description/replay.hpp"

namespace soctwin::bridge {

/// What is done with an iteration's commands, other than those that only change a buffer.
struct ReplayHooks {
    std::function<void(std::size_t, const ArgumentValues&)> launch;
    std::function<bool()> should_stop;
    /// Takes an `expect`, the buffer's present bytes there, and those that are expected. It may be null.
    std::function<void(const HostCommand&, const std::byte*, const std::byte*)> compare = {};
};

/// The lanes of a run, each with its thread and context, and the program's buffers across them.
class Workspace {
public:
    /// Throws an InputError if the buffers cannot fit.
    Workspace(const KernelProgram& program, const std::vector<Lane>& lanes, std::optional<MemoryPath> path);

    DeviceContext& device(std::size_t lane) { return *devices_[lane]; }
    SharedBuffer& buffer(std::size_t index) { return buffers_[index]; }
    std::function<cl_mem(std::size_t)> memory_of(std::size_t lane);
    DataTimes& times() { return times_; }

    /// Runs `job` for all of `lanes` at once, each on its own thread, since an enqueue may block.
    void on_lanes(const std::vector<std::size_t>& lanes, const std::function<void(std::size_t)>& job);

    /// One iteration of the program that it was made for.
    void replay(const KernelProgram& program, const ReplayHooks& hooks);
    void collect_buffers();
    /// Also serves a buffer that is not among the program's.
    void add_lanes_to(SharedBuffer& buffer, std::optional<MemoryPath> path = {});

private:
    std::vector<Lane> lanes_;
    std::deque<PinnedThread> threads_;
    std::deque<std::optional<DeviceContext>> devices_;
    DataTimes times_;
    std::deque<SharedBuffer> buffers_;
};

}  // namespace soctwin::bridge
