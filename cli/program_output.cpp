#include "cli/program_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cli/result_output.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"

namespace soctwin::cli {
namespace {

constexpr std::size_t most_rows = 20;
/// A smaller share of a program's time would show as 0 %.
constexpr double least_shown = 0.005;

double running_s(const ProgramResult& program) {
    double sum_s = 0;
    for (const auto& cluster : program.running_s) sum_s += cluster.second;
    return sum_s;
}

std::string clusters_text(const ProgramResult& program) {
    std::vector<std::string> shares;
    for (const auto& [cluster, time_s] : program.running_s) {
        const double share = time_s / running_s(program);
        if (share >= least_shown) shares.push_back(fmt::format("{} {:.0f} %", cluster, 100 * share));
    }
    return join(shares);
}

std::string pace_text(const ProgramResult& program) {
    if (!program.sustained) return figure_text(program.time_s, Dimension::time, 4);
    return std::isnan(program.sustained->last_hz) ? "unknown" : fmt::format("{:.4g}/s", program.sustained->last_hz);
}

}  // namespace

std::string programs_summary(const Result& result) {
    if (result.programs.empty()) return "";
    std::vector<const decltype(result.programs)::value_type*> rows;
    for (const auto& program : result.programs) rows.push_back(&program);
    if (rows.size() > most_rows) {
        std::stable_sort(rows.begin(), rows.end(),
                         [](const auto* a, const auto* b) { return running_s(a->second) > running_s(b->second); });
        rows.resize(most_rows);
    }
    Table table{"lrrrrl"};
    table.add({"Program", "Threads", result.sustained ? "Sustained" : "Time", "Waiting", "Migrations", "Ran on"});
    for (const auto* row : rows) {
        const auto& [name, program] = *row;
        const double runnable_s = running_s(program) + program.waiting_s;
        table.add({name, std::to_string(program.threads.size()), pace_text(program),
                   runnable_s > 0 ? fmt::format("{:.0f} %", 100 * program.waiting_s / runnable_s) : "-",
                   std::to_string(program.migrations), clusters_text(program)});
    }
    std::string text = table.text();
    if (rows.size() < result.programs.size())
        text += fmt::format("and {} more, which --json lists\n", result.programs.size() - rows.size());
    text += fmt::format("Placed by {}.", printable(result.cpu_scheduler));
    if (result.launches_end_s)
        text += fmt::format(" The launches ended at {}.", figure_text(*result.launches_end_s, Dimension::time, 4));
    return text + "\n\n";
}

}  // namespace soctwin::cli
