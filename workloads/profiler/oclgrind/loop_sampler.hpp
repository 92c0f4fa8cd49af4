#pragma once

#include "common/scramble.hpp"
#include "workloads/profiler/oclgrind/kernel_shape.hpp"

namespace oclgrind {
class WorkItem;
}

namespace soctwin::profiler {

/// Follows one work-item through its loops, and lets it leave out most iterations of the long ones.
///
/// The first two iterations show the trip count. The rest but the last are divided into equal strata, of which one
/// iteration runs and counts for all. The caller moves the loop's counters on by `leap`.
class LoopSampler {
public:
    struct Frame {
        std::size_t loop = 0;
        std::uint64_t iteration = 0;
        /// How many iterations the present one stands for, those of enclosing loops included.
        double weight = 1;
        /// Unique to this entry into the loop, and to this iteration of it.
        std::uint64_t entry = 0;
        std::uint64_t pass = 0;

        std::uint64_t instructions_at_entry = 0;
        /// Of the loop's test, in the first iteration.
        long double first_gap = 0;
        /// The sampled iterations are those from 2 up to here.
        std::uint64_t sampled_until = 0;
        std::uint64_t strata = 0;
        std::uint64_t stratum = 0;
        double jitter = 0;
    };

    /// A loop is sampled if the rest of it would take more than `patience` instructions.
    LoopSampler(const KernelShape& shape, double patience, std::uint64_t seed)
        : shape_{&shape}, patience_{patience}, seed_{seed} {}

    enum class Event { none, entered, repeated };
    /// Call it before the first instruction of each of the kernel's blocks.
    Event enter(const BlockShape& block, const oclgrind::WorkItem& item);

    const std::vector<Frame>& frames() const { return frames_; }
    double weight() const { return frames_.empty() ? 1 : frames_.back().weight; }
    /// The iterations left out just before the present one, while in a loop's header.
    std::uint64_t leap() const { return leap_; }

private:
    void plan(Frame& frame, const oclgrind::WorkItem& item) const;
    void advance(Frame& frame);

    const KernelShape* shape_;
    double patience_;
    std::uint64_t seed_;
    std::vector<Frame> frames_;
    std::uint64_t leap_ = 0;
    std::uint64_t passes_ = 0;
    std::uint64_t instructions_ = 0;
};

}  // namespace soctwin::profiler
