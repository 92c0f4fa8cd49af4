#pragma once

#include "workloads/coherence/buffer_copies.hpp"
#include "workloads/coherence/references.hpp"
#include "workloads/description/chunks.hpp"

namespace soctwin {

/// Where the work-groups of one launch may read and write one buffer. It errs towards too much.
class Footprint {
public:
    /// Without references, any byte may be reached.
    Footprint(std::size_t buffer, std::uint64_t bytes, const NdRange& range, bool may_write,
              std::optional<std::vector<Reference>> references);

    std::size_t buffer() const { return buffer_; }
    bool is_written() const { return is_written_; }

    /// What those work-groups do, on a device that works on that copy.
    PartUse use_by(GroupRange groups, std::size_t copy) const;

    /// Whether the source proves that no work-group touches a byte that another writes.
    bool is_disjoint() const;

private:
    std::size_t buffer_;
    std::uint64_t bytes_;
    NdRange range_;
    bool is_written_;
    std::optional<std::vector<Reference>> references_;
};

/// One for each buffer that the launch is given.
std::vector<Footprint> footprints_of(const KernelProgram& program, std::size_t launch);

/// Whether the workload promises, or the source proves, that no work-group of the launch touches what another writes.
bool is_disjoint(const KernelCall& call, const std::vector<Footprint>& footprints);

}  // namespace soctwin
