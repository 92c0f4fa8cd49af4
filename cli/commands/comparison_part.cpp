#include "cli/commands/comparison_part.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "calibration/compare/signals.hpp"
#include "cli/report/thinned_trace.hpp"
#include "common/trace/channel_names.hpp"

namespace soctwin::cli {
namespace {

/// The channels that were scored, and what shows when the twin throttled.
Trace scored_part(const Trace& trace, const Scores& scores, TraceOrigin drawn_as) {
    Trace part{{drawn_as, {}, {}}, {}, trace.spans};
    for (const Channel& residual : scores.residuals) {
        for (const std::string& name : {residual.name, residual.name + requested_suffix}) {
            if (const Channel* channel = trace.find(residual.kind, name)) part.channels.push_back(*channel);
        }
    }
    return part;
}

/// A twin that was read as seldom as the board is drawn as the board is, or equal samples would seem a step apart.
TraceOrigin twin_drawn_as(const Trace& simulated, const Scores& scores) {
    const auto is_finer = [&](const Channel& residual) {
        const Channel* twin = simulated.find(residual.kind, residual.name);
        return twin != nullptr && 2 * usual_step(twin->time_s) <= usual_step(residual.time_s);
    };
    return std::any_of(scores.residuals.begin(), scores.residuals.end(), is_finer) ? TraceOrigin::simulated
                                                                                   : TraceOrigin::measured;
}

}  // namespace

Json comparison_traces(const Trace& measured, const Trace& simulated, const Scores& scores, double share) {
    return {
        {"measured", ThinnedTrace{scored_part(measured, scores, TraceOrigin::measured)}.json(share / 3)},
        {"simulated", ThinnedTrace{scored_part(simulated, scores, twin_drawn_as(simulated, scores))}.json(share / 3)},
        {"residual", ThinnedTrace{Trace{{}, scores.residuals, {}}}.json(share / 3)}};
}

}  // namespace soctwin::cli
