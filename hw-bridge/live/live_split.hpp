#pragma once

#include <list>

#include "hw-bridge/live/live_launch.hpp"
#include "hw-bridge/opencl/workspace.hpp"
#include "hw-bridge/record/signatures.hpp"
#include "workloads/coherence/footprint.hpp"

namespace soctwin::bridge {

struct LiveSettings {
    std::vector<Target> targets;
    /// By target.
    std::vector<double> shares;
    ExecutionOptions options;
    /// Also the launches that are too small to gain.
    bool splits_all = false;
    /// A launch that is unsafe to split runs on the device with the largest share, and not on the program's own.
    bool keeps_unsafe = false;
};

struct LiveTotals {
    struct Kernel {
        std::uint64_t split_launches = 0;
        /// Over those, the time of the part that took longest.
        Seconds time;
        /// Why some of its launches ran whole.
        std::set<std::string> reasons;
    };

    std::map<std::string, Kernel> kernels;
    /// By target.
    std::vector<std::uint64_t> work_groups;
    /// Building the kernels for the devices, and checking that a split keeps their results.
    Seconds preparing;
};

/// Runs the launches that one process hands over. It keeps copies of their buffers, so that an input crosses the link
/// once.
class LiveSplit {
public:
    /// The settings and the totals must outlive it.
    LiveSplit(SplitLink link, const LiveSettings& settings, LiveTotals& totals);

    int descriptor() const { return link_.descriptor(); }
    /// Reads one message, and answers it.
    void serve();

private:
    struct Kernel {
        KernelFacts facts;
        /// The program's own device, until the others have been compared with it.
        const OpenClDevice* reference = nullptr;
        /// By lane.
        std::vector<double> shares;
        /// From the compiler, where the text may not show them.
        std::optional<std::vector<KernelParameter>> parameters;
        /// A launch of no more work-items runs whole, for that reason.
        std::uint64_t unwanted_items = 0;
        std::string reason;
        /// In a row, the split launches whose overhead was more than their work.
        int losses = 0;
        /// By range, the launches that could not be proved safe.
        std::map<std::array<std::uint64_t, 3>, std::uint64_t> unproved;

        void refuse(std::uint64_t items, std::string why);
        bool is_on_one_lane() const;
        void keep_to_one_lane();
    };

    struct Mirror {
        Mirror(std::string its_id, Buffer its_description, Workspace& workspace, std::size_t lanes);

        std::string id;
        Buffer described;
        SharedBuffer copies;
    };

    Kernel& kernel_for(const SplitLink::Message& message);
    /// Whether it may be split, and may gain. If not, the kernel says why.
    bool judge(Kernel& kernel, const LiveLaunch& launch) const;
    std::vector<SharedBuffer*> fetch(const LiveLaunch& launch);
    void evict(std::size_t kept);
    /// Empty if every device with a share computes what the program's own would.
    std::string disagreement(Kernel& kernel, const LiveLaunch& launch) const;
    /// Empty if it is safe.
    std::string fault_of(Kernel& kernel, LiveLaunch& launch, const std::vector<Footprint>& footprints,
                         const std::vector<SharedBuffer*>& buffers);
    bool run(Kernel& kernel, LiveLaunch& launch);
    /// Returns each lane's time in kernels.
    std::vector<Seconds> run_parts(const Kernel& kernel, const LiveLaunch& launch,
                                   const std::vector<Footprint>& footprints, const std::vector<SharedBuffer*>& buffers);

    SplitLink link_;
    const LiveSettings& settings_;
    LiveTotals& totals_;
    /// By lane.
    std::vector<std::size_t> target_of_;
    std::optional<Workspace> workspace_;
    Signatures signatures_;
    std::map<std::string, StandAloneSource> sources_;
    /// By source, the name of the device that the program first ran it on.
    std::map<std::string, std::string> own_devices_;
    /// By source and name.
    std::map<std::pair<std::string, std::string>, Kernel> kernels_;
    /// The last used first. The program may have released the others.
    std::list<Mirror> mirrors_;
    std::map<std::string, std::list<Mirror>::iterator> mirror_of_;
    std::uint64_t mirrored_bytes_ = 0;
};

}  // namespace soctwin::bridge
