#include "cli/application_output.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "common/units.hpp"

namespace soctwin::cli {
namespace {

constexpr std::size_t shown_steps = 3;

/// The longest steps of the critical path, with the time that they queued.
std::string path_text(const ApplicationResult& application) {
    std::vector<PathStep> steps = application.critical_path;
    const auto length = [](const PathStep& step) { return Seconds{step.end_s - step.ready_s}; };
    std::stable_sort(steps.begin(), steps.end(),
                     [&](const PathStep& a, const PathStep& b) { return length(a) > length(b); });
    std::vector<std::string> longest;
    for (std::size_t i = 0; i < std::min(steps.size(), shown_steps); ++i) {
        longest.push_back(steps[i].task + " " + to_text(length(steps[i]), 3));
    }
    const Seconds held{application.critical_path.front().ready_s};
    return fmt::format("Critical path of {}: {} task{}{}\n  longest: {}\n", application.name, steps.size(),
                       steps.size() == 1 ? "" : "s",
                       held > Seconds{1e-9} ? ", after " + to_text(held, 3) + " behind earlier frames" : "",
                       join(longest));
}

}  // namespace

std::string applications_summary(const Result& result) {
    if (result.applications.empty()) return "";
    Table table{"lrrrrrr"};
    table.add({"Application", "Frames", "Per second", "Median", "99 %", "Longest", "Late"});
    std::string paths;
    for (const ApplicationResult& application : result.applications) {
        const auto latency = [&](double share) {
            return application.frames.empty() ? "unknown" : to_text(Seconds{application.latency_s(share)}, 3);
        };
        table.add({application.name, std::to_string(application.frames.size()),
                   fmt::format("{:.4g}", application.throughput_hz), latency(0.5), latency(0.99), latency(1),
                   application.deadline_s ? std::to_string(application.missed_deadlines) : "-"});
        if (!application.frames.empty()) paths += path_text(application);
    }
    return table.text() + "\n" + paths + "\n";
}

}  // namespace soctwin::cli
