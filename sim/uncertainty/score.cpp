#include "sim/uncertainty/score.hpp"

#include <algorithm>

namespace soctwin {

double worst_latency_s(const Result& result, double percentile) {
    const std::vector<ApplicationResult>& all = result.applications;
    const bool has_deadline = std::any_of(all.begin(), all.end(), [](const auto& each) { return each.deadline_s; });
    double worst_s = NAN;
    for (const ApplicationResult& each : all) {
        if (each.frames.empty() || (has_deadline && !each.deadline_s)) continue;
        worst_s = std::fmax(worst_s, each.latency_s(percentile));
    }
    return worst_s;
}

Score score_of(const Result& result) {
    if (!result.is_finished()) return {};
    Score score{result.time_s, result.energy_j, result.peak_c(), worst_latency_s(result, scored_percentile)};
    for (const ApplicationResult& each : result.applications) {
        if (each.deadline_s)
            score.missed_deadlines =
                std::fmax(score.missed_deadlines, 0.0) + static_cast<double>(each.missed_deadlines);
    }
    if (result.sustained) score.set_rates(result.sustained->last_hz, result.sustained->mean_hz);
    return score;
}

double FrameLimits::excess(const Score& score) const {
    double sum = 0;
    if (latency) sum += std::fmax(0.0, std::log(score.latency_s / latency->value()));
    if (misses) sum += std::fmax(0.0, std::log((score.missed_deadlines + 1) / static_cast<double>(*misses + 1)));
    return sum;
}

double FrameLimits::unwanted_misses(const Score& score) const {
    return misses ? 0 : std::fmax(score.missed_deadlines, 0.0);
}

std::vector<std::size_t> most_punctual(const std::vector<Score>& scores, std::vector<std::size_t> candidates,
                                       const FrameLimits& limits) {
    std::pair least{HUGE_VAL, HUGE_VAL};
    for (const std::size_t each : candidates) {
        if (scores[each].is_ok()) least = std::min(least, limits.lateness(scores[each]));
    }
    const auto is_out = [&](std::size_t each) {
        return !scores[each].is_ok() || limits.lateness(scores[each]) > least;
    };
    candidates.erase(std::remove_if(candidates.begin(), candidates.end(), is_out), candidates.end());
    return candidates;
}

std::optional<std::size_t> cheapest(const std::vector<Score>& scores, const std::vector<std::size_t>& candidates,
                                    Objective objective) {
    std::optional<std::size_t> best;
    for (const std::size_t each : candidates) {
        if (scores[each].cost(objective) < (best ? scores[*best].cost(objective) : HUGE_VAL)) best = each;
    }
    return best;
}

}  // namespace soctwin
