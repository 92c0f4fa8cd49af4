#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/demand.hpp"

namespace soctwin {

/// A multiple of a counter that runs from 0 to `count` - 1, such as a local id or a loop's.
struct Term {
    std::int64_t stride = 0;
    std::int64_t count = 1;

    bool operator==(const Term& other) const { return stride == other.stride && count == other.count; }
};

/// Every value that an integer in a kernel may take: a constant, multiples of its work-group's ids, and any of the
/// terms'.
struct LinearIndex {
    std::int64_t constant = 0;
    std::array<std::int64_t, 3> per_group{};
    /// Their strides are positive.
    std::vector<Term> terms = {};

    bool is_constant() const { return terms.empty() && per_group == std::array<std::int64_t, 3>{}; }
    LinearIndex operator+(const LinearIndex& other) const;
    LinearIndex operator*(std::int64_t factor) const;

    /// Over all the work-groups of a range.
    double least(const NdRange& range) const;
    double most(const NdRange& range) const;
    /// Whether it fits a 32-bit integer everywhere, so that no integer type of 32 bits or more can change it.
    bool fits(const NdRange& range) const;
};

}  // namespace soctwin
