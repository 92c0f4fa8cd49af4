#include <fmt/core.h>

#include "api/simulation/result_json.hpp"
#include "cli/application_output.hpp"
#include "cli/network_output.hpp"
#include "cli/program_output.hpp"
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

/// A shorter time is what rounding left of none.
constexpr double shortest_shown_s = 1e-9;

std::string time_cell(double time_s) { return time_s < shortest_shown_s ? "-" : to_text(Seconds{time_s}, 3); }

std::string device_table(const Platform& platform, const Result& result) {
    Table table{"lrrrrrr"};
    table.add({"Device", "Share", "Mean clock", "Busy", "Throttled", "Contention", "Waiting"});
    for (const std::string& name : platform.processor_names()) {
        const DeviceResult& device = result.devices.at(name);
        if (device.busy_s == 0) continue;
        const bool only_hosts =
            device.work_groups == 0 && device.busy_s <= (result.host_s + result.feed_s) * (1 + shortest_shown_s);
        const bool only_threads = device.work_groups == 0 && device.thread_s > 0;
        table.add({name,
                   only_threads ? "threads"
                   : only_hosts ? "host"
                                : fmt::format("{:.1f} %", 100 * device.share),
                   fmt::format("{:.0f} MHz", device.mean_frequency_mhz), time_cell(device.busy_s),
                   time_cell(device.throttled_s), time_cell(device.contention_s), time_cell(device.waiting_s)});
    }
    return table.text();
}

std::string throttling_text(const Result& result) {
    if (!result.first_throttle_s) return "never";
    return fmt::format("{} time{}, first at {}", result.throttle_count, result.throttle_count == 1 ? "" : "s",
                       to_text(Seconds{*result.first_throttle_s}, 3));
}

std::string sustained_text(const Scenario& scenario, const Result& result) {
    if (!result.sustained) return "";
    const char* noun =
        scenario.workload.graph && result.programs.count(result.sustained_of) == 0 ? "frame" : "iteration";
    const bool has_others = result.applications.size() + result.programs.size() > 1 ||
                            (!result.programs.empty() && scenario.workload.has_kernels());
    const std::string whose = has_others && !result.sustained_of.empty() ? " of " + printable(result.sustained_of) : "";
    const auto [first_hz, last_hz, mean_hz] = *result.sustained;
    if (std::isnan(last_hz)) return labelled("Sustained", {fmt::format("unknown: no {} ended in that time", noun)});
    return labelled("Sustained", {fmt::format("{:.4g} {}s{} a second in the last tenth", last_hz, noun, whose),
                                  fmt::format("{:.4g} in the first", first_hz)});
}

std::string exceeded_text(const Result& result) {
    std::string text;
    for (const ExceededLimit& limit : result.exceeded_limits) text += labelled("Too hot", split(limit.text, ','));
    return text;
}

}  // namespace

std::string figure_text(double figure, Dimension dimension, int digits) {
    return !std::isfinite(figure) ? "unknown" : format_quantity(figure, dimension, digits);
}

std::string change_text(double fraction) {
    return std::isnan(fraction) ? "unknown" : fmt::format("{:+.1f} %", 100 * fraction);
}

std::string unknown_power_text(const Platform& platform) {
    std::vector<std::string> names;
    for (const Device& device : platform.devices) {
        if (!device.states_power) names.push_back(device.name);
    }
    return names.empty() ? "" : labelled("Power", {"the platform states none for " + join(names)});
}

std::string result_summary(const Scenario& scenario, const Result& result) {
    std::vector<std::string> rails;
    for (const Clock& rail : scenario.platform.clocks)
        rails.push_back(rail.name + " " + figure_text(result.rails.at(rail.name).energy_j, Dimension::energy, 3));
    std::vector<std::string> peaks;
    for (const Sensor& sensor : scenario.platform.thermal.sensors)
        peaks.push_back(fmt::format("{} {:.0f} °C", sensor.name, result.sensors.at(sensor.name).peak_c));
    if (peaks.empty()) peaks.emplace_back("the platform has no sensors");
    const std::string time =
        (result.is_finished() ? "" : "unknown, not finished: it stopped at ") + to_text(Seconds{result.elapsed_s()}, 4);
    std::vector<std::string> energy{figure_text(result.energy_j, Dimension::energy)};
    if (!std::isnan(result.energy_j)) {
        energy.push_back(to_text(Watts{result.mean_power_w()}, 3) + " on average");
        if (!result.unknown_power.empty()) energy.push_back("without " + join(result.unknown_power));
    }
    return fmt::format("{} on {} (simulated)\n\n", printable(scenario.workload.name),
                       printable(scenario.platform.name)) +
           labelled("Time", {time}) + sustained_text(scenario, result) + labelled("Energy", energy) +
           (result.is_finished() ? labelled("  by rail", rails) : "") + unknown_power_text(scenario.platform) +
           labelled("Peak", peaks) + labelled("Throttled", {throttling_text(result)}) + exceeded_text(result) + "\n" +
           device_table(scenario.platform, result) + "\n" + layers_summary(result) + applications_summary(result) +
           programs_summary(result) + labelled("Limit", {result.limit});
}

}  // namespace soctwin::cli
