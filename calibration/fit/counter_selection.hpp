#pragma once

#include <functional>
#include <optional>
#include <vector>

namespace soctwin {

/// Up to this many counters, every set is tried. Past it, sets grow greedily and no larger than this.
inline constexpr std::size_t most_counters_tried_in_full = 10;

/// Indices into a table's counters, rising.
using CounterSet = std::vector<std::size_t>;

struct ScoredSet {
    CounterSet counters;
    double error = 0;
};

/// The set with the least error of each size, from one counter up.
std::vector<ScoredSet> best_set_of_each_size(std::size_t counters,
                                             const std::function<double(const CounterSet&)>& error_of);

/// The smallest set that meets `max_error`. Without one, or if none does, the smallest that is as good
/// as the best but for 2 % of its error.
const ScoredSet& smallest_sufficient(const std::vector<ScoredSet>& sets, std::optional<double> max_error);

}  // namespace soctwin
