#pragma once

#include <cstdint>

#include "sim/sweep/axis.hpp"
#include "sim/sweep/paged_array.hpp"

namespace soctwin {

/// Which points a sweep visits: a whole grid, or a Latin hypercube. Any point can be had by its index.
class Design {
public:
    /// A grid, in which the last axis runs fastest. Throws an InputError if it has too many points.
    explicit Design(std::vector<Axis> axes);
    /// Each axis is cut into `samples` strata, and each stratum is visited once.
    Design(std::vector<Axis> axes, std::size_t samples, std::uint64_t seed);

    const std::vector<Axis>& axes() const { return axes_; }
    std::size_t size() const { return size_; }
    bool is_grid() const { return strata_.empty(); }

    /// A point's level on each axis.
    std::vector<Level> levels(std::size_t point) const;
    /// Where a point lies along an axis, from 0 to below `positions(axis)`.
    std::size_t position(std::size_t point, std::size_t axis) const;
    std::size_t positions(std::size_t axis) const;
    /// In a grid, how many points lie between neighbours along an axis.
    std::size_t stride(std::size_t axis) const { return strides_[axis]; }

private:
    std::vector<Axis> axes_;
    std::size_t size_ = 1;
    std::uint64_t seed_ = 0;
    std::vector<std::size_t> strides_;
    /// Per axis and point.
    std::vector<PagedArray<std::uint32_t>> strata_;
};

}  // namespace soctwin
