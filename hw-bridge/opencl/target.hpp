#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/trace/trace.hpp"
#include "hw-bridge/opencl/device_buffer.hpp"
#include "hw-bridge/system/affinity.hpp"
#include "hw-bridge/system/notify.hpp"

namespace soctwin::bridge {

/// One OpenCL device and the host thread that feeds it.
struct Lane {
    const OpenClDevice* device = nullptr;
    /// Where that thread runs, and for a CPU device the runtime's threads too. Empty for anywhere.
    CpuList cpus;
};

/// What a split names: an OpenCL device, or a cluster made of one single-core device per core.
struct Target {
    std::string name;
    std::vector<Lane> lanes;
    /// After this long its driver kills a job.
    std::optional<Seconds> watchdog;
    /// Whether it is a CPU that takes the place of a platform's GPU, or the reverse.
    bool is_stand_in = false;

    std::string description() const;
    /// How long one enqueue should take: what was asked, or less to stay clear of the watchdog.
    std::optional<Seconds> piece_time(std::optional<Seconds> asked = std::nullopt) const;
};

/// A whole device, with the watchdog that its driver is known to have.
Target whole_device(std::string name, const OpenClDevice& device, CpuList cpus = {});

struct ExecutionOptions {
    /// Without one, each device takes the cheapest that is safe.
    std::optional<MemoryPath> memory;
    /// How long one enqueue should take at most, on any device.
    std::optional<Seconds> piece_time;
    /// By kernel, shares per target in place of the split's.
    std::map<std::string, std::vector<double>> kernel_shares;
    Notify notify = [](const std::string&) {};
    /// Asked between pieces, from any thread.
    std::function<bool()> should_stop = [] { return false; };
};

/// The lanes of the targets that get any work, in the targets' order.
struct WorkingLanes {
    std::vector<Lane> lanes;
    /// By lane, the index of its target.
    std::vector<std::size_t> target_of;
};

/// `shares` are by target. With none, all targets work.
WorkingLanes working_lanes(const std::vector<Target>& targets, const std::vector<double>& shares,
                           const ExecutionOptions& options);

/// The index of the largest share; the first of equal ones, and 0 if there is none.
std::size_t largest_share(const std::vector<double>& shares);

/// Called from any thread.
using SpanListener = std::function<void(const Span&)>;

}  // namespace soctwin::bridge
