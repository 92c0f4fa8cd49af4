#include "api/simulation/trust_report.hpp"

#include <fmt/core.h>

namespace soctwin::api {

ResultProvenance provenance_of(const LoadedScenario& loaded, const Result& result) {
    return {assess_trust(loaded.document, loaded.scenario, result),
            parameters_in_use(loaded.document, loaded.scenario, result)};
}

void check_draws(std::size_t count, const yaml::Node& document) {
    if (count == 0) return;
    if (count < least_draws || count > most_draws) {
        throw InputError{
            fmt::format("the number of draws is {}; choose from {} to {}", count, least_draws, most_draws)};
    }
    if (uncertain_parameters(document).empty()) {
        throw InputError{
            "--uncertainty: no number of this platform or workload states a standard error; calibrate "
            "them, or write some like {fitted: 4 K/W, error: 0.2 K/W}"};
    }
}

TrustReport report_trust(const LoadedScenario& loaded, const Result& result, Draws draws, Listener& listener) {
    TrustReport report{provenance_of(loaded, result), std::nullopt};
    if (draws.count == 0) return report;
    listener.begin_step("drawing the fitted numbers");
    DrawnUncertainty drawn;
    drawn.draws = draws;
    drawn.parameters = uncertain_parameters(loaded.document);
    drawn.scores = draw_scores(loaded.document, draws.count, draws.seed);
    drawn.spread = spread_of(drawn.scores);
    drawn.leverage = rank_by_leverage(loaded.document, report.provenance.trust.assumed);
    report.uncertainty = std::move(drawn);
    return report;
}

}  // namespace soctwin::api
