#include "hw-bridge/opencl/workspace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "common/text/strings.hpp"

namespace soctwin::bridge {
namespace {

void check_sizes(const KernelProgram& program, const std::vector<Lane>& lanes) {
    const auto text = [](std::uint64_t bytes) { return to_text(Bytes{static_cast<double>(bytes)}, 4); };
    std::uint64_t total = 0;
    for (const Buffer& buffer : program.buffers) {
        for (const Lane& lane : lanes) {
            if (buffer.bytes() <= lane.device->largest_buffer_bytes) continue;
            throw InputError{buffer.place,
                             fmt::format("the buffer {} takes {}, over the limit of {} on device {}; make "
                                         "the problem smaller",
                                         quote(buffer.name), text(buffer.bytes()),
                                         text(lane.device->largest_buffer_bytes), lane.device->description())};
        }
        total += buffer.bytes();
        if (total <= physical_memory_bytes()) continue;
        throw InputError{buffer.place,
                         fmt::format("the buffers take more than this machine's {}; make the problem smaller",
                                     text(physical_memory_bytes()))};
    }
}

/// Devices of one CPU core each get a core of their own, or the scheduler may stack them while a short kernel lasts.
std::vector<Lane> spread_over_cores(std::vector<Lane> lanes) {
    const auto is_one_core = [](const Lane& lane) {
        return lane.cpus.empty() && lane.device->type == "cpu" && lane.device->compute_units == 1;
    };
    const CpuList& cores = usable_cpus();
    if (lanes.size() < 2 || lanes.size() > cores.size() || !std::all_of(lanes.begin(), lanes.end(), is_one_core))
        return lanes;
    for (std::size_t i = 0; i < lanes.size(); ++i) lanes[i].cpus = {cores[cores.size() - 1 - i]};
    return lanes;
}

/// One thread to a core where the numbers agree, so that the scheduler cannot stack them.
void pin_runtime(const Lane& lane) {
    const std::vector<int>& threads = lane.device->runtime_threads;
    for (std::size_t i = 0; i < threads.size(); ++i) {
        pin_thread(threads.size() == lane.cpus.size() ? CpuList{lane.cpus[i]} : lane.cpus, threads[i]);
    }
}

}  // namespace

Workspace::Workspace(const KernelProgram& program, const std::vector<Lane>& lanes, std::optional<MemoryPath> path)
    : lanes_{spread_over_cores(lanes)}, times_{std::vector<MoveTotals>(lanes.size()), {}} {
    check_sizes(program, lanes);
    for (const Lane& lane : lanes_) {
        // A device of one core may run on the thread that enqueues, and then the pool is another device's.
        if (lane.device->compute_units > 1 || lanes.size() == 1) pin_runtime(lane);
        std::optional<DeviceContext>& device = devices_.emplace_back();
        // Threads that a runtime starts for a context inherit these cores.
        threads_.emplace_back(lane.cpus).start([&] { device.emplace(*lane.device); }).get();
    }
    for (std::size_t index = 0; index < program.buffers.size(); ++index) {
        SharedBuffer& buffer = buffers_.emplace_back(program.buffers[index], lanes.size(), times_);
        add_lanes_to(buffer, path);
        buffer.reset();
    }
}

void Workspace::add_lanes_to(SharedBuffer& buffer, std::optional<MemoryPath> path) {
    for (const std::optional<DeviceContext>& device : devices_) {
        const MemoryPath own = device->device().shares_host_memory ? MemoryPath::mapped : MemoryPath::copied;
        buffer.add_lane(*device, path.value_or(device->works_in_place() ? MemoryPath::in_place : own));
    }
}

std::function<cl_mem(std::size_t)> Workspace::memory_of(std::size_t lane) {
    return [this, lane](std::size_t index) { return buffers_[index].memory(lane); };
}

void Workspace::on_lanes(const std::vector<std::size_t>& lanes, const std::function<void(std::size_t)>& job) {
    // A lane that may run anywhere runs on this thread, once the others have been started. Waking it too can stack
    // it on another's core for as long as a short kernel lasts. The smallest device is likeliest to work on that
    // thread.
    std::optional<std::size_t> own;
    for (const std::size_t lane : lanes) {
        const bool is_smaller = !own || lanes_[lane].device->compute_units < lanes_[*own].device->compute_units;
        if (lanes_[lane].cpus.empty() && is_smaller) own = lane;
    }
    std::vector<std::future<void>> jobs;
    for (const std::size_t lane : lanes) {
        if (lane != own) jobs.push_back(threads_[lane].start([&job, lane] { job(lane); }));
    }
    if (own) jobs.insert(jobs.begin(), std::async(std::launch::deferred, job, *own));
    wait_for_all(jobs);
}

void Workspace::replay(const KernelProgram& program, const ReplayHooks& hooks) {
    Replay commands{program};
    for (const HostCommand* command = commands.next(); command != nullptr && !hooks.should_stop();
         command = commands.next()) {
        if (command->kind == HostCommand::Kind::launch) {
            hooks.launch(command->launch, commands.values());
            continue;
        }
        if (command->bytes == 0 || (!command->to && !hooks.compare)) continue;
        const auto bytes = static_cast<std::size_t>(command->bytes);
        const auto ranges_at = [&](BufferOffset where) { return ByteRanges{{{where.offset, where.offset + bytes}}}; };
        const auto& from = command->from;
        const auto& to = command->to;
        const std::byte* source =
            from ? buffers_[from->buffer].collect(ranges_at(*from)).data() + from->offset : nullptr;
        if (to) {
            std::byte* target = buffers_[to->buffer].overwrite(ranges_at(*to)).data() + to->offset;
            from ? void(std::memmove(target, source, bytes)) : commands.read(target);
        } else {
            const HostArray expected{bytes};
            commands.read(expected.data());
            hooks.compare(*command, source, expected.data());
        }
    }
}

void Workspace::collect_buffers() {
    for (SharedBuffer& buffer : buffers_) buffer.collect();
}

}  // namespace soctwin::bridge
