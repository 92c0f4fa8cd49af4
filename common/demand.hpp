#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "common/units.hpp"

namespace soctwin {

struct LayerDemand;

/// The index space of a launch. Unused dimensions have size 1.
struct NdRange {
    std::size_t dimensions = 1;
    std::array<std::uint64_t, 3> global{1, 1, 1};
    std::array<std::uint64_t, 3> local{1, 1, 1};

    std::uint64_t groups_along(std::size_t dimension) const { return global.at(dimension) / local.at(dimension); }
    std::uint64_t groups() const { return groups_along(0) * groups_along(1) * groups_along(2); }
    std::uint64_t group_size() const { return local[0] * local[1] * local[2]; }
    std::uint64_t items() const { return global[0] * global[1] * global[2]; }
};

/// One array reference whose address is linear in the work-item's ids and loop counters.
struct Access {
    /// Per pass through the innermost loop that holds the reference.
    double loads = 0;
    double stores = 0;
    Bytes element{4};
    /// Elements between neighbouring work-items, per dimension.
    std::array<double, 3> item_stride{};
    /// Elements per step of each enclosing loop, outermost first. Shorter than `Demand::loops`
    /// when the reference stands outside the inner loops.
    std::vector<double> loop_stride;
    /// The trip counts of its own loops, one per `loop_stride`; empty if they are the demand's.
    std::vector<double> loops = {};
    /// Above 0 if the addresses follow no stride: they then fall anywhere within this many bytes.
    Bytes footprint = {};
    /// For such a reference, the share of its accesses whose line was used within the last 1, 4, 16... KiB.
    std::vector<double> reuse = {};

    bool is_irregular() const { return footprint > Bytes{}; }
};

/// What the mean work-item of a launch needs. Nothing here depends on a platform.
struct Demand {
    /// A fused multiply-add counts as 2.
    double flops = 0;
    /// Address arithmetic, comparisons and branches.
    double integer_ops = 0;
    /// Lanes that one arithmetic operation covers.
    double vector_width = 1;
    double texture_reads = 0;
    /// Trip counts of the loop nest, outermost first.
    std::vector<double> loops;
    std::vector<Access> accesses;
    /// Dynamic power relative to typical data.
    double switching = 1;
    /// Relative cost at evenly spaced points from the first work-group to the last; empty if uniform.
    std::vector<double> cost_profile;
    /// Loads and stores in the work-group's local memory, and the barriers that guard them.
    double local_accesses = 0;
    double barriers = 0;
    /// Of the whole work-group.
    Bytes local_memory = {};
    /// Dearer operations, which `flops` or `integer_ops` count once already. Roots are among the divisions.
    double double_flops = 0;
    double divisions = 0;
    double functions = 0;
    double atomics = 0;
    /// The share of an operand's bits that flip from one operation to the next; absent if it is not known.
    std::optional<double> toggle_rate = {};
    /// Those of `integer_ops` that work on vectors, and the mean size of such a vector.
    double vector_integer_ops = 0;
    Bytes vector_integer_size{16};
    /// For a network's layer, what the whole launch needs. It stands in place of all the above.
    std::shared_ptr<const LayerDemand> layer = {};

    /// The trip count of the loop at `depth` around `access`.
    double trips(const Access& access, std::size_t depth) const {
        return (access.loops.empty() ? loops : access.loops).at(depth);
    }
    /// How often one work-item passes `access`.
    double passes(const Access& access) const;
    double loads() const;
    double stores() const;
    /// The integer instructions on a core whose registers have that size. A wider vector takes several.
    double integer_instructions(Bytes register_size) const;
    /// The same for loads and stores, of which a store counts `store_weight` times.
    double memory_instructions(Bytes register_size, double store_weight = 1) const;
    /// The mean cost between two positions of the range, from 0 to 1, relative to the whole range's.
    double relative_cost(double from, double to) const;
};

/// What a measurement says about a model's estimate for one device. 1 leaves the estimate alone.
struct Correction {
    /// Cycles spent executing.
    double compute = 1;
    /// Time spent waiting for cache misses.
    double stall = 1;
    /// Bytes moved to and from DRAM.
    double traffic = 1;
    /// Dynamic power while busy.
    double activity = 1;
    /// The sharpness with which cycles and memory combine. It is low in a program whose parts differ in what bounds
    /// them.
    double overlap = 1;
};

}  // namespace soctwin
