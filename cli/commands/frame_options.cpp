#include "cli/commands/frame_options.hpp"

#include <fmt/core.h>

#include "cli/command_text.hpp"
#include "cli/result_output.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::cli {

Option max_latency_option() {
    return {"--max-latency", Option::Kind::value, "TIME", "A limit on the latency of 99 % of a task graph's frames"};
}

Option max_misses_option() {
    return {"--max-misses", Option::Kind::value, "N", "The deadlines that may be missed; without it, the fewest win"};
}

FrameLimits read_frame_limits(const Arguments& arguments) {
    FrameLimits limits{{}, count_after(arguments, "--max-misses", 0, most_launches)};
    if (const auto text = arguments.value("--max-latency"))
        limits.latency = yaml::Value{typed_after("--max-latency", *text)}.quantity<Seconds>(yaml::positive);
    return limits;
}

void add_frame_headings(std::vector<std::string>& cells) { cells.insert(cells.end(), {"99 % latency", "Late"}); }

void add_frame_cells(const Score& score, std::vector<std::string>& cells) {
    cells.push_back(figure_text(score.latency_s, Dimension::time, 3));
    cells.push_back(std::isnan(score.missed_deadlines) ? "-" : fmt::format("{:.0f}", score.missed_deadlines));
}

void add_cost_headings(bool has_duration, std::vector<std::string>& cells) {
    cells.insert(cells.end(), {has_duration ? "Sustained" : "Time", has_duration ? "Energy each" : "Energy", "Peak"});
}

std::string pace_text(const Score& score) {
    if (std::isnan(score.sustained_hz)) return figure_text(score.time_s, Dimension::time);
    return score.iterations > 0 ? fmt::format("{:.4g}/s", score.sustained_hz) : "unknown";
}

std::string best_text(Objective objective, bool has_duration) {
    if (objective == Objective::sustained) return "Highest sustained rate";
    if (objective == Objective::throughput) return "Highest throughput";
    return fmt::format("Least {}{}", name_of(objective),
                       has_duration && objective != Objective::latency ? " per iteration" : "");
}

}  // namespace soctwin::cli
