#pragma once

#include "platform-models/compute/job.hpp"
#include "sim/scenario/scenario.hpp"
#include "workloads/coherence/data_flow.hpp"

namespace soctwin {

/// The host's work to copy or merge one device's data.
struct TransferJob {
    DeviceId device;
    Job job;
    /// The device does it, within its own memory.
    bool is_on_device = false;
};

/// Where the work-groups of one launch go.
struct LaunchDeal {
    /// Empty ranges for the devices that take no part.
    PerDevice<GroupRange> ranges;
    Layout layout = Layout::contiguous;
    /// The devices take chunks as they become free, so the ranges only say which of them take part.
    bool is_chunked = false;
};

/// Turns what a split or a command makes the host move into jobs for the host's core. The scenario must outlive it.
class Transfers {
public:
    explicit Transfers(const Scenario& scenario);

    /// False if no split of that launch's workload can move anything on this platform.
    bool are_possible(std::size_t launch) const;
    /// For each launch from `first` on, the jobs that come before it, one after another. There are none unless the
    /// deals cover one whole workload, since nothing says what data passes between tasks.
    std::vector<std::vector<TransferJob>> before_launches(std::size_t first,
                                                          const std::vector<LaunchDeal>& deals) const;

    /// The jobs of a command that moves that many bytes, where the devices have those shares of that launch's workload.
    std::vector<TransferJob> of_command(std::size_t launch, HostCommand::Kind kind, double bytes,
                                        const Shares& shares) const;
    /// A recorded program is split by the bridge, in another process. So the program waits for a launch on several
    /// devices, and what that reads and writes crosses between the two.
    bool is_handed_over(std::size_t launch, std::size_t devices) const {
        return devices > 1 && !scenario_.workload_of(launch).recorded_from.empty();
    }

    /// A device takes over from others, and gets that much of their results.
    TransferJob take_over(DeviceId device, const std::vector<std::pair<DeviceId, Bytes>>& results) const;

private:
    std::vector<std::vector<TransferJob>> between_layers(std::size_t first, const std::vector<LaunchDeal>& deals) const;
    TransferJob over_link(DeviceId device, double transfers, double bytes) const;
    void add_hand_over(double bytes, const std::vector<DeviceId>& devices, std::vector<TransferJob>& jobs) const;
    bool has_own_memory(DeviceId device) const;
    /// Of the workload whose launches start there. Null if its sources or buffers are not at hand.
    const DataFlow* flow(std::size_t first) const;

    const Scenario& scenario_;
    bool has_links_ = false;
    /// Of one byte.
    PerDevice<GroupCost> copy_costs_;
    PerDevice<GroupCost> own_memory_costs_;
    GroupCost merge_cost_;
    GroupCost host_copy_cost_;
    /// The sources are parsed only once a split needs them.
    mutable std::map<std::size_t, std::optional<DataFlow>> flows_;
};

}  // namespace soctwin
