#pragma once

#include <unordered_map>

#include "workloads/profiler/observation.hpp"

namespace soctwin::profiler {

/// Finds work-groups that depend on each other through global memory, which two devices could not share.
/// Groups that write the same value to one address do not.
class ConflictWatch {
public:
    /// True if this access shows a conflict along a dimension that had none.
    bool read(std::uint64_t address, const Id& group);
    bool write(std::uint64_t address, const Id& group, std::uint64_t value);

    /// The last dimension that has several groups and no conflict; with one group in all, 0.
    std::optional<std::size_t> free_dimension(const NdRange& range) const;

private:
    struct Use {
        std::optional<Id> reader;
        std::optional<Id> writer;
        std::uint64_t value = 0;
    };

    bool clash(const std::optional<Id>& earlier, const Id& group);

    std::unordered_map<std::uint64_t, Use> uses_;
    std::array<bool, 3> is_crossed_{};
};

}  // namespace soctwin::profiler
