#include "sim/sweep/design.hpp"

#include <fmt/core.h>

#include <cmath>

#include "common/text/strings.hpp"
#include "sim/uncertainty/random.hpp"

namespace soctwin {

Design::Design(std::vector<Axis> axes) : axes_{std::move(axes)}, strides_(axes_.size()) {
    double count = 1;
    std::vector<std::string> sizes;
    for (const Axis& axis : axes_) {
        if (axis.is_continuous()) {
            throw InputError{axis.place,
                             "this range has no step; add one, like 0:1:0.05, or sample it with --samples N"};
        }
        count *= static_cast<double>(axis.size());
        sizes.push_back(std::to_string(axis.size()));
    }
    if (count > most_sweep_points) {
        throw InputError{
            fmt::format("the grid has {} = {:.4g} points, and the limit is {}; take longer steps, or "
                        "sample it with --samples N",
                        join(sizes, " x "), count, most_sweep_points)};
    }
    for (std::size_t axis = axes_.size(); axis-- > 0;) {
        strides_[axis] = size_;
        size_ *= axes_[axis].size();
    }
}

Design::Design(std::vector<Axis> axes, std::size_t samples, std::uint64_t seed)
    : axes_{std::move(axes)}, size_{samples}, seed_{seed} {
    for (const Axis& axis : axes_) {
        PagedArray<std::uint32_t>& strata = strata_.emplace_back();
        for (std::uint32_t point = 0; point < samples; ++point) strata.set(point, point);
        Random random{seed, "strata of " + axis.key};
        for (std::size_t left = samples; left > 1; --left) {
            const std::size_t other = random.below(left);
            const std::uint32_t last = strata[left - 1];
            strata.set(left - 1, strata[other]);
            strata.set(other, last);
        }
    }
}

std::size_t Design::positions(std::size_t axis) const {
    return axes_[axis].is_continuous() ? size_ : axes_[axis].size();
}

std::size_t Design::position(std::size_t point, std::size_t axis) const {
    if (is_grid()) return point / strides_[axis] % axes_[axis].size();
    // The middle of the stratum, so that every level is visited equally often.
    return (2 * std::size_t{strata_[axis][point]} + 1) * positions(axis) / (2 * size_);
}

std::vector<Level> Design::levels(std::size_t point) const {
    std::vector<Level> levels;
    for (std::size_t i = 0; i < axes_.size(); ++i) {
        const Axis& axis = axes_[i];
        if (!axis.is_continuous()) {
            levels.push_back(axis.level(position(point, i)));
            continue;
        }
        const double along =
            (strata_[i][point] + Random{seed_, axis.key, point}.uniform()) / static_cast<double>(size_);
        const double span = axis.steps->last - axis.steps->first;
        // Three digits more than a stratum's width has keep the strata apart and the labels short.
        const double grain = std::pow(10, std::floor(std::log10(std::abs(span) / static_cast<double>(size_))) - 3);
        const double number = axis.steps->first + along * span;
        levels.push_back(axis.level_at(grain > 0 ? std::round(number / grain) * grain : number));
    }
    return levels;
}

}  // namespace soctwin
