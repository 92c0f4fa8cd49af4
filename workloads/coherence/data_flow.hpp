#pragma once

#include "workloads/coherence/footprint.hpp"

namespace soctwin {

/// How the parts of one launch are placed.
struct LaunchParts {
    struct Part {
        /// The copy of the buffers that it works on.
        std::size_t copy = 0;
        /// Those that it may run: all of them, if it takes turns or chunks.
        GroupRange groups;
    };

    std::vector<Part> parts;
    /// Whether each part runs the same work-groups in every iteration.
    bool is_fixed = true;
};

/// What moves on behalf of one copy.
struct CopyTraffic {
    double transfers = 0;
    Bytes transferred;
    /// The host passes over these once for each save and each merge.
    Bytes merged;
};

/// Counts what a program's launches make the host move, by the rules that the bridge carries out.
class DataFlow {
public:
    explicit DataFlow(const KernelProgram& program);

    /// By launch and then by copy, what moves before each run of a launch: in the first iteration, or else in any later
    /// one. Handing out the inputs and collecting the results lie outside the run.
    std::vector<std::vector<CopyTraffic>> traffic(const std::vector<LaunchParts>& launches, std::size_t copies,
                                                  bool in_first_iteration) const;

    /// All that it may write.
    Bytes written_by(std::size_t launch) const { return written_[launch]; }

private:
    /// One launch's use of a buffer.
    struct Use {
        std::size_t launch = 0;
        Footprint footprint;
    };

    /// One of a buffer's uses, which stands for that share of its launch's runs.
    struct Step {
        std::size_t use = 0;
        double share = 1;
    };

    struct TrackedBuffer {
        std::uint64_t bytes = 0;
        std::vector<Use> uses = {};
        /// In the order of an iteration.
        std::vector<Step> steps = {};
    };

    std::vector<TrackedBuffer> buffers_;
    /// By launch.
    std::vector<bool> is_disjoint_;
    std::vector<Bytes> written_;
};

}  // namespace soctwin
