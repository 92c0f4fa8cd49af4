#include "cli/application_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"

namespace soctwin::cli {
namespace {

constexpr std::size_t most_listed_frames = 10'000;
constexpr std::size_t shown_steps = 3;

/// The longest steps of the critical path, with the time that they queued.
std::string path_text(const ApplicationResult& application) {
    std::vector<PathStep> steps = application.critical_path;
    const auto length = [](const PathStep& step) { return step.end - step.ready; };
    std::stable_sort(steps.begin(), steps.end(),
                     [&](const PathStep& a, const PathStep& b) { return length(a) > length(b); });
    std::vector<std::string> longest;
    for (std::size_t i = 0; i < std::min(steps.size(), shown_steps); ++i) {
        longest.push_back(steps[i].task + " " + to_text(length(steps[i]), 3));
    }
    const Seconds held = application.critical_path.front().ready;
    return fmt::format("Critical path of {}: {} task{}{}\n  longest: {}\n", application.name, steps.size(),
                       steps.size() == 1 ? "" : "s",
                       held > Seconds{1e-9} ? ", after " + to_text(held, 3) + " behind earlier frames" : "",
                       join(longest));
}

Json task_json(const TaskResult& task, const Result& result) {
    Json json{{"running_s", task.running.value()}, {"queued_s", task.queued.value()}, {"work_groups", Json::object()}};
    for (std::size_t device = 0; device < task.work_groups.size(); ++device) {
        if (task.work_groups[device] > 0) json["work_groups"][result.devices[device].name] = task.work_groups[device];
    }
    return json;
}

}  // namespace

std::string applications_summary(const Result& result) {
    if (result.applications.empty()) return "";
    Table table{"lrrrrrr"};
    table.add({"Application", "Frames", "Per second", "Median", "99 %", "Longest", "Late"});
    std::string paths;
    for (const ApplicationResult& application : result.applications) {
        const auto latency = [&](double share) {
            return application.frames.empty() ? "unknown" : to_text(application.latency_percentile(share), 3);
        };
        table.add({application.name, std::to_string(application.frames.size()),
                   fmt::format("{:.4g}", application.throughput.value()), latency(0.5), latency(0.99), latency(1),
                   application.deadline ? std::to_string(application.missed_deadlines) : "-"});
        if (!application.frames.empty()) paths += path_text(application);
    }
    return table.text() + "\n" + paths + "\n";
}

Json application_json(const ApplicationResult& application, const Result& result) {
    const auto latency = [&](double share) {
        return application.frames.empty() ? NAN : application.latency_percentile(share).value();
    };
    double mean_s = application.frames.empty() ? NAN : 0;
    for (const FrameResult& frame : application.frames)
        mean_s += frame.latency.value() / static_cast<double>(application.frames.size());
    Json json{{"frames", application.frames.size()},
              {"throughput_hz", application.throughput.value()},
              {"latency_s",
               {{"mean", mean_s},
                {"p50", latency(0.5)},
                {"p90", latency(0.9)},
                {"p95", latency(0.95)},
                {"p99", latency(0.99)},
                {"max", latency(1)}}},
              {"deadline_s", application.deadline ? Json(application.deadline->value()) : Json()},
              {"missed_deadlines", application.missed_deadlines},
              {"critical_path", Json::array()},
              {"timeline", Json::array()}};
    for (const PathStep& step : application.critical_path) {
        json["critical_path"].push_back({{"task", step.task},
                                         {"ready_s", step.ready.value()},
                                         {"start_s", step.start.value()},
                                         {"end_s", step.end.value()}});
    }
    const std::size_t stride = application.frames.size() / (most_listed_frames + 1) + 1;
    for (std::size_t i = 0; i < application.frames.size(); i += stride) {
        json["timeline"].push_back({{"arrival_s", application.frames[i].arrival.value()},
                                    {"latency_s", application.frames[i].latency.value()}});
    }
    for (const TaskResult& task : application.tasks) json["tasks"][task.name] = task_json(task, result);
    return json;
}

}  // namespace soctwin::cli
