#include <nlohmann/json.hpp>

#include "api/optional_json.hpp"
#include "api/simulation/trust_report.hpp"

namespace soctwin::api {
namespace {

Json uncertainty_json(const DrawnUncertainty& drawn) {
    Json json{{"draws", drawn.draws.count},
              {"seed", drawn.draws.seed},
              {"coverage", interval_coverage},
              {"unfinished", drawn.spread.unfinished},
              {"time_s", interval_json(drawn.spread.time_s)},
              {"energy_j", interval_json(drawn.spread.energy_j)},
              {"peak_c", interval_json(drawn.spread.peak_c)},
              {"parameters", drawn.parameters},
              {"leverage", Json::array()}};
    if (!std::isnan(drawn.spread.sustained_hz.median))
        json["sustained_last_hz"] = interval_json(drawn.spread.sustained_hz);
    for (const Leverage& each : drawn.leverage) {
        json["leverage"].push_back({{"key", each.key}, {"time", each.time}, {"energy", each.energy}});
    }
    return json;
}

template <typename Q>
Json ends_json(const std::optional<std::array<Q, 2>>& ends) {
    return ends ? Json::array({ends->front().value(), ends->back().value()}) : Json();
}

}  // namespace

void add_trust_json(const TrustReport& report, Json& json) {
    const Trust& trust = report.provenance.trust;
    json["time_interval_s"] = ends_json(trust.time_interval);
    json["energy_interval_j"] = ends_json(trust.energy_interval);
    json["trust"] = {{"basis", trust.is_measured ? "measured" : "source"},
                     {"time_error", or_null(trust.time_error)},
                     {"assumed", trust.assumed},
                     {"outside", Json::array()}};
    for (const Extrapolation& each : trust.outside) {
        json["trust"]["outside"].push_back({{"key", each.key}, {"text", each.text}});
    }
    if (report.uncertainty) json["uncertainty"] = uncertainty_json(*report.uncertainty);
}

Json interval_json(const Interval& interval) {
    return {{"low", interval.low}, {"median", interval.median}, {"high", interval.high}};
}

}  // namespace soctwin::api
