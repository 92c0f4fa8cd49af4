#pragma once

#include <optional>

#include "hw-bridge/system/host_array.hpp"
#include "workloads/coherence/byte_ranges.hpp"

namespace soctwin::bridge {

void copy_ranges(const ByteRanges& ranges, const HostArray& source, const HostArray& target);

/// Copies to `merged` those bytes of the ranges in which `written` differs from `before`. Returns the first that
/// someone else had already changed to another value.
std::optional<std::uint64_t> merge_changes(const ByteRanges& ranges, const HostArray& before, const HostArray& written,
                                           const HostArray& merged);

}  // namespace soctwin::bridge
