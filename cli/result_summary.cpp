#include <fmt/core.h>

#include "cli/application_output.hpp"
#include "cli/result_output.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"

namespace soctwin::cli {
namespace {

constexpr std::size_t screen_width = 80;
constexpr std::size_t label_width = 12;

/// A label, then the pieces wrapped to the screen.
std::string labelled(std::string_view label, const std::vector<std::string>& pieces) {
    std::string text;
    std::string line = fmt::format("{:<{}}", label, label_width);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const std::string piece = pieces[i] + (i + 1 < pieces.size() ? "," : "");
        if (i > 0 && line.size() + 1 + piece.size() > screen_width) {
            text += line + '\n';
            line.assign(label_width, ' ');
        } else if (i > 0) {
            line += ' ';
        }
        line += piece;
    }
    return text + line + '\n';
}

std::string time_cell(Seconds time) { return time < Seconds{1e-9} ? "-" : to_text(time, 3); }

std::string device_table(const Result& result) {
    Table table{"lrrrrrr"};
    table.add({"Device", "Share", "Mean clock", "Busy", "Throttled", "Contention", "Waiting"});
    for (const DeviceResult& device : result.devices) {
        if (device.kind == DeviceKind::memory || device.time.busy == Seconds{}) continue;
        const bool only_hosts = device.work_groups == 0 && device.time.busy <= result.host_time * (1 + 1e-9);
        table.add({device.name, only_hosts ? "host" : fmt::format("{:.1f} %", 100 * device.share),
                   fmt::format("{:.0f} MHz", in_megahertz(device.mean_frequency)), time_cell(device.time.busy),
                   time_cell(device.throttled), time_cell(device.time.contention), time_cell(device.waiting)});
    }
    return table.text();
}

std::string throttling_text(const Result& result) {
    if (!result.first_throttle) return "never";
    return fmt::format("{} time{}, first at {}", result.throttle_count, result.throttle_count == 1 ? "" : "s",
                       to_text(*result.first_throttle, 3));
}

}  // namespace

std::string result_summary(const Scenario& scenario, const Result& result) {
    std::vector<std::string> rails;
    for (const RailResult& rail : result.rails) rails.push_back(rail.name + " " + to_text(rail.energy, 3));
    std::vector<std::string> peaks;
    for (const SensorResult& sensor : result.sensors) {
        peaks.push_back(fmt::format("{} {:.0f} °C", sensor.name, sensor.peak.value()));
    }
    if (peaks.empty()) peaks.emplace_back("the platform has no sensors");
    const bool completed = result.status.outcome == Outcome::completed;
    return fmt::format("{} on {} (simulated)\n\n", printable(scenario.workload.name),
                       printable(scenario.platform.name)) +
           labelled("Time", {to_text(result.time, 4) + (completed ? "" : ", not finished")}) +
           labelled("Energy", {to_text(result.energy, 4), to_text(result.mean_power(), 3) + " on average"}) +
           labelled("  by rail", rails) + labelled("Peak", peaks) + labelled("Throttled", {throttling_text(result)}) +
           "\n" + device_table(result) + "\n" + applications_summary(result) +
           labelled("Limit", {find_limit(result).text});
}

}  // namespace soctwin::cli
