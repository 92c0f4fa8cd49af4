#include "calibration/fit/counter_selection.hpp"

#include <algorithm>
#include <cmath>

namespace soctwin {
namespace {

/// A smaller set is preferred while its error is within this factor of the least.
constexpr double nearly_as_good = 1.02;
/// Keeps rounding from deciding between sets that are all exact.
constexpr double rounding_error = 1e-5;

using ErrorOf = std::function<double(const CounterSet&)>;

void keep_if_better(ScoredSet& best, CounterSet counters, const ErrorOf& error_of) {
    std::sort(counters.begin(), counters.end());
    const double error = error_of(counters);
    if (best.counters.empty() || error < best.error) best = {std::move(counters), error};
}

std::vector<ScoredSet> try_every_set(std::size_t counters, const ErrorOf& error_of) {
    std::vector<ScoredSet> best(counters);
    for (std::size_t members = 1; members < std::size_t{1} << counters; ++members) {
        CounterSet set;
        for (std::size_t i = 0; i < counters; ++i) {
            if ((members >> i & 1U) != 0) set.push_back(i);
        }
        keep_if_better(best[set.size() - 1], set, error_of);
    }
    return best;
}

/// Puts each counter that is not yet in `from` at `position`, which may be one past its end.
void try_each_at(ScoredSet& best, const CounterSet& from, std::size_t position, std::size_t counters,
                 const ErrorOf& error_of) {
    for (std::size_t i = 0; i < counters; ++i) {
        if (std::binary_search(from.begin(), from.end(), i)) continue;
        CounterSet set = from;
        set.resize(std::max(set.size(), position + 1));
        set[position] = i;
        keep_if_better(best, set, error_of);
    }
}

/// Adds the counter that helps most, then tries another in the place of each, since an early choice may
/// be made needless by later ones.
std::vector<ScoredSet> grow_sets(std::size_t counters, const ErrorOf& error_of) {
    std::vector<ScoredSet> sets;
    for (std::size_t size = 0; size < most_counters_tried_in_full; ++size) {
        ScoredSet best;
        try_each_at(best, sets.empty() ? CounterSet{} : sets.back().counters, size, counters, error_of);
        const CounterSet grown = best.counters;
        for (std::size_t position = 0; position <= size; ++position)
            try_each_at(best, grown, position, counters, error_of);
        sets.push_back(std::move(best));
    }
    return sets;
}

}  // namespace

std::vector<ScoredSet> best_set_of_each_size(std::size_t counters, const ErrorOf& error_of) {
    return counters <= most_counters_tried_in_full ? try_every_set(counters, error_of) : grow_sets(counters, error_of);
}

const ScoredSet& smallest_sufficient(const std::vector<ScoredSet>& sets, std::optional<double> max_error) {
    double least = HUGE_VAL;
    for (const ScoredSet& set : sets) least = std::min(least, set.error);
    const double limit = max_error && least <= *max_error ? *max_error : nearly_as_good * least + rounding_error;
    const auto found = std::find_if(sets.begin(), sets.end(), [&](const ScoredSet& set) { return set.error <= limit; });
    return found != sets.end() ? *found : sets.back();
}

}  // namespace soctwin
