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

std::string figure_text(double figure, Dimension dimension, int digits) {
    return std::isnan(figure) ? "unknown" : format_quantity(figure, dimension, digits);
}

std::string change_text(double fraction) {
    return std::isnan(fraction) ? "unknown" : fmt::format("{:+.1f} %", 100 * fraction);
}

std::string unknown_power_text(const Platform& platform) {
    std::vector<std::string> names;
    for (const std::size_t device : platform.unpowered) names.push_back(platform.devices[device].name);
    return names.empty() ? "" : labelled("Power", {"the platform states none for " + join(names)});
}

std::string result_summary(const Scenario& scenario, const Result& result) {
    std::vector<std::string> rails;
    for (const RailResult& rail : result.rails)
        rails.push_back(rail.name + " " + figure_text(or_nan(result.whole_energy(rail)), Dimension::energy, 3));
    std::vector<std::string> peaks;
    for (const SensorResult& sensor : result.sensors) {
        peaks.push_back(fmt::format("{} {:.0f} °C", sensor.name, sensor.peak.value()));
    }
    if (peaks.empty()) peaks.emplace_back("the platform has no sensors");
    const std::string time = result.is_finished() ? to_text(result.time, 4)
                                                  : "unknown, not finished: it stopped at " + to_text(result.time, 4);
    std::vector<std::string> energy{figure_text(or_nan(result.whole_energy()), Dimension::energy)};
    if (result.whole_energy()) energy.push_back(to_text(result.mean_power(), 3) + " on average");
    if (result.whole_energy() && !result.devices.back().has_power)
        energy.push_back("without " + result.devices.back().name);
    return fmt::format("{} on {} (simulated)\n\n", printable(scenario.workload.name),
                       printable(scenario.platform.name)) +
           labelled("Time", {time}) + labelled("Energy", energy) +
           (result.is_finished() ? labelled("  by rail", rails) : "") + unknown_power_text(scenario.platform) +
           labelled("Peak", peaks) + labelled("Throttled", {throttling_text(result)}) + "\n" + device_table(result) +
           "\n" + applications_summary(result) + labelled("Limit", {find_limit(result).text});
}

}  // namespace soctwin::cli
