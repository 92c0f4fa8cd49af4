#include "cli/trust_output.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/command_text.hpp"
#include "cli/result_output.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"

namespace soctwin::cli {
namespace {

constexpr std::size_t shown_leverages = 5;
constexpr std::size_t shown_extrapolations = 4;
constexpr std::size_t shown_parts = 4;

std::string spread_text(const api::DrawnUncertainty& drawn) {
    const Spread& spread = drawn.spread;
    Table table{"lrrr"};
    table.add({"", "5 %", "Median", "95 %"});
    const auto add = [&](const std::string& name, const Interval& interval, Dimension dimension) {
        if (std::isnan(interval.median) && dimension == Dimension::temperature) return;
        table.add({name, figure_text(interval.low, dimension), figure_text(interval.median, dimension),
                   figure_text(interval.high, dimension)});
    };
    if (std::isnan(spread.sustained_hz.median)) {
        add("Time", spread.time_s, Dimension::time);
    } else {
        add("Sustained", spread.sustained_hz, Dimension::frequency);
    }
    add("Energy", spread.energy_j, Dimension::energy);
    add("Peak", spread.peak_c, Dimension::temperature);
    const std::string lost = spread.unfinished > 0 ? fmt::format("; {} did not finish", spread.unfinished) : "";
    return fmt::format("\nOver {} draws of {} fitted numbers{}\n{}", drawn.scores.size(), drawn.parameters.size(), lost,
                       table.text("  "));
}

std::string intervals_text(const Trust& trust) {
    if (!trust.time_interval)
        return trust.time_error ? fmt::format("; its typical error in time is {:g} %\n", 100 * *trust.time_error)
                                : "; the error is not known\n";
    const auto range = [](const auto& ends) { return to_text(ends.front(), 3) + " to " + to_text(ends.back(), 3); };
    return fmt::format("\nInterval    {}{}, for 9 in 10 measurements\n", range(*trust.time_interval),
                       trust.energy_interval ? " and " + range(*trust.energy_interval) : "");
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

api::Draws read_draws(const Arguments& arguments) {
    return {count_after(arguments, "--uncertainty", least_draws, most_draws).value_or(0),
            count_after(arguments, "--seed", 0, UINT32_MAX).value_or(default_seed)};
}

std::string trust_text(const api::TrustReport& report) {
    const Trust& trust = report.provenance.trust;
    std::string text = trust.is_measured ? "Basis       measured kernels" : "Basis       source or stated demand alone";
    text += intervals_text(trust);
    if (!trust.is_measured && trust.has_kernels)
        text += "            Some kernels are off severalfold until 'calibrate workload' has a run\n";
    if (!trust.assumed.empty()) text += "Rests on    " + assumed_text(trust.assumed) + "\n";
    if (!trust.outside.empty()) text += "Outside the calibrated range:\n";
    for (std::size_t i = 0; i < std::min(trust.outside.size(), shown_extrapolations); ++i) {
        text += "  " + trust.outside[i].text + "\n";
    }
    if (trust.outside.size() > shown_extrapolations) {
        text += fmt::format("  and {} more, which --json lists\n", trust.outside.size() - shown_extrapolations);
    }
    if (!report.uncertainty) return text;
    return text + spread_text(*report.uncertainty) + leverage_text(report.uncertainty->leverage);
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

}  // namespace soctwin::cli
