#pragma once

#include <string>

#include "calibration/logs/log.hpp"

namespace soctwin {

struct Alignment {
    /// Added to the other log's times, it gives the reference's.
    Seconds offset;
    /// Pearson's, where the two overlap.
    double correlation = 0;
    /// What was compared, such as "board power".
    std::string reference_signal;
    std::string other_signal;
};

/// Finds the offset at which the two logs' loads correlate best, among those where at least half of the
/// shorter one overlaps. Throws an InputError if none stands out.
Alignment find_alignment(const Trace& reference, const Trace& other);

/// Adds the part of `other` that falls within `reference` once shifted. A channel whose name is taken gets "_2".
void merge_logs(Log& reference, Log other, Seconds offset);

}  // namespace soctwin
