// Sensors that are reached through another program.

#include "common/text/quantity_text.hpp"
#include "hw-bridge/probes/finders.hpp"
#include "hw-bridge/system/line_source.hpp"

namespace soctwin::bridge {
namespace {

/// A bare number is watts. Other lines, such as a greeting, are no reading.
Reading watts_in(const std::string& line) {
    try {
        const bool is_bare = line.find_first_not_of("0123456789.eE+-") == std::string::npos;
        return is_bare ? leading_number(line) : parse<Watts>(line).value();
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace

void find_pi_firmware(const Board& board, Findings& findings) {
    const std::vector<fs::path> tools = find_paths(board.root, {"usr/bin/vcgencmd", "opt/vc/bin/vcgencmd"});
    if (tools.empty() || board.clusters.empty()) return;
    // The firmware throttles behind cpufreq's back, so only it knows the clock.
    const auto source = std::make_shared<LineSource>(std::vector<std::string>{tools[0], "measure_clock", "arm"});
    findings.add({ChannelKind::frequency, board.clusters[0].name, "vcgencmd measure_clock arm"}, [source](Seconds) {
        Reading megahertz;
        for (const std::string& line : source->take()) {
            if (!matches("frequency*=*", line)) continue;
            if (const Reading hertz = leading_number(line.substr(line.find('=') + 1))) megahertz = *hertz / 1e6;
        }
        return megahertz;
    });
}

void add_meter(const std::string& command, Findings& findings) {
    const auto source = std::make_shared<LineSource>(std::vector<std::string>{"sh", "-c", command});
    findings.add({ChannelKind::power, "board", command}, [source](Seconds) {
        double sum = 0;
        double count = 0;
        for (const std::string& line : source->take()) {
            const Reading watts = watts_in(line);
            sum += watts.value_or(0);
            count += watts ? 1 : 0;
        }
        return count > 0 ? Reading{sum / count} : std::nullopt;
    });
}

}  // namespace soctwin::bridge
