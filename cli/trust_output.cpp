#include "cli/trust_output.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/command_text.hpp"
#include "cli/result_output.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"

namespace soctwin::cli {
namespace {

constexpr std::size_t shown_leverages = 5;
constexpr std::size_t shown_excursions = 4;
constexpr std::size_t shown_parts = 4;

std::string spread_text(const Spread& spread, std::size_t draws, std::size_t numbers) {
    Table table{"lrrr"};
    table.add({"", "5 %", "Median", "95 %"});
    const auto add = [&](const std::string& name, const Interval& interval, Dimension dimension) {
        if (std::isnan(interval.median) && dimension == Dimension::temperature) return;
        table.add({name, figure_text(interval.low, dimension), figure_text(interval.median, dimension),
                   figure_text(interval.high, dimension)});
    };
    add("Time", spread.time_s, Dimension::time);
    add("Energy", spread.energy_j, Dimension::energy);
    add("Peak", spread.peak_c, Dimension::temperature);
    const std::string lost = spread.unfinished > 0 ? fmt::format("; {} did not finish", spread.unfinished) : "";
    return fmt::format("\nOver {} draws of {} fitted numbers{}\n{}", draws, numbers, lost, table.text("  "));
}

std::string leverage_text(const std::vector<Leverage>& ranked) {
    if (ranked.empty()) return "";
    Table table{"lrr"};
    table.add({"", "Time", "Energy"});
    for (std::size_t i = 0; i < std::min(ranked.size(), shown_leverages); ++i) {
        table.add({ranked[i].key, change_text(ranked[i].time), change_text(ranked[i].energy)});
    }
    return "\nThe intervals leave out the assumed numbers. These matter most, if 10 % higher\n" + table.text("  ");
}

}  // namespace

Option uncertainty_option() {
    return {"--uncertainty", Option::Kind::value, "N", "Draw the fitted numbers N times, and give 90 % intervals"};
}

Option seed_option() { return {"--seed", Option::Kind::value, "N", "Of the random draws; 1 by default"}; }

Draws read_draws(const Arguments& arguments, const yaml::Node& document) {
    const Draws draws{count_after(arguments, "--uncertainty", 2, most_draws).value_or(0),
                      count_after(arguments, "--seed", 0, UINT32_MAX).value_or(1)};
    if (draws.count > 0 && uncertain_parameters(document).empty()) {
        throw InputError{
            "--uncertainty: no number of this platform or workload states a standard error; calibrate "
            "them, or write some like {fitted: 4 K/W, error: 0.2 K/W}"};
    }
    return draws;
}

TrustReport::TrustReport(const LoadedScenario& loaded, const Result& result, Draws draws)
    : trust_{assess_trust(loaded.document, loaded.scenario, result)}, draws_{draws} {
    if (draws.count == 0) return;
    progress("drawing the fitted numbers");
    uncertain_ = uncertain_parameters(loaded.document);
    drawn_ = draw_scores(loaded.document, draws.count, draws.seed);
    leverage_ = rank_by_leverage(loaded.document, trust_.assumed);
}

std::string TrustReport::text() const {
    std::string text =
        trust_.is_measured ? "Basis       measured kernels" : "Basis       source or stated demand alone";
    text += trust_.time_error ? fmt::format("; expect about {:g} % error in time\n", 100 * *trust_.time_error)
                              : "; the error is not known\n";
    if (!trust_.is_measured)
        text += "            Some kernels are off severalfold until 'calibrate workload' has a run\n";
    if (!trust_.assumed.empty()) text += "Rests on    " + assumed_text(trust_.assumed) + "\n";
    if (!trust_.outside.empty()) text += "Outside the calibrated range:\n";
    for (std::size_t i = 0; i < std::min(trust_.outside.size(), shown_excursions); ++i) {
        text += "  " + trust_.outside[i].text + "\n";
    }
    if (trust_.outside.size() > shown_excursions) {
        text += fmt::format("  and {} more, which --json lists\n", trust_.outside.size() - shown_excursions);
    }
    if (drawn_.empty()) return text;
    return text + spread_text(spread_of(drawn_), drawn_.size(), uncertain_.size()) + leverage_text(leverage_);
}

void TrustReport::add_to(Json& json) const {
    json["trust"] = {{"basis", trust_.is_measured ? "measured" : "source"},
                     {"time_error", trust_.time_error ? Json(*trust_.time_error) : Json()},
                     {"assumed", trust_.assumed},
                     {"outside", Json::array()}};
    for (const Excursion& each : trust_.outside)
        json["trust"]["outside"].push_back({{"key", each.key}, {"text", each.text}});
    if (drawn_.empty()) return;
    const Spread spread = spread_of(drawn_);
    Json& intervals = json["uncertainty"] = {{"draws", draws_.count},
                                             {"seed", draws_.seed},
                                             {"coverage", interval_coverage},
                                             {"unfinished", spread.unfinished},
                                             {"time_s", interval_json(spread.time_s)},
                                             {"energy_j", interval_json(spread.energy_j)},
                                             {"peak_c", interval_json(spread.peak_c)},
                                             {"parameters", uncertain_},
                                             {"leverage", Json::array()}};
    for (const Leverage& each : leverage_) {
        intervals["leverage"].push_back({{"key", each.key}, {"time", each.time}, {"energy", each.energy}});
    }
}

std::string assumed_text(const std::vector<std::string>& keys) {
    std::map<std::string, std::size_t> by_part;
    for (const std::string& key : keys) {
        const std::vector<std::string> steps = split(key, '.');
        const std::size_t naming = steps[0] == "workload" ? 0 : (steps.size() > 2 && steps[1] == "devices" ? 2 : 1);
        ++by_part[steps[naming]];
    }
    std::vector<std::pair<std::string, std::size_t>> parts{by_part.begin(), by_part.end()};
    std::stable_sort(parts.begin(), parts.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
    std::vector<std::string> counts;
    for (const auto& [part, count] : parts) {
        if (counts.size() < shown_parts) counts.push_back(fmt::format("{} {}", printable(part), count));
    }
    return fmt::format("{} assumed number{} ({}{})", keys.size(), keys.size() == 1 ? "" : "s", join(counts),
                       parts.size() > shown_parts ? ", ..." : "");
}

Json interval_json(const Interval& interval) {
    return {{"low", interval.low}, {"median", interval.median}, {"high", interval.high}};
}

}  // namespace soctwin::cli
