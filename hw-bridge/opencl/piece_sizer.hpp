#pragma once

#include <cstdint>
#include <optional>

#include "common/units.hpp"

namespace soctwin::bridge {

/// Cuts a device's work-groups into pieces that each take about `aim`, for a driver that kills long jobs
/// and for a load that must be able to stop. Cost may rise along a range, so pieces grow by steps.
class PieceSizer {
public:
    /// `wave` is how many work-groups the device runs at once. Without an aim there is one piece.
    PieceSizer(std::optional<Seconds> aim, std::uint64_t wave) : aim_{aim}, wave_{wave} {}

    /// The size of the first piece of a stretch of `groups`.
    std::uint64_t start(std::uint64_t groups);
    /// The size of the piece after one of `groups` that took `time`.
    std::uint64_t after(std::uint64_t groups, Seconds time);

private:
    std::optional<Seconds> aim_;
    std::uint64_t wave_;
    /// Of the latest stretch.
    std::uint64_t groups_done_ = 0;
    Seconds time_taken_;
};

}  // namespace soctwin::bridge
