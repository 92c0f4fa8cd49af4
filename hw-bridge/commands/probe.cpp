#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "common/console/outputs.hpp"
#include "common/console/program.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "common/yaml/emit.hpp"
#include "hw-bridge/commands/commands.hpp"
#include "hw-bridge/commands/flags.hpp"
#include "hw-bridge/describe/machine_platform.hpp"
#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

/// Rates need two readings.
constexpr Seconds between_readings{0.1};

cli::Json list_opencl(Table& table) {
    cli::Json list = cli::Json::array();
    try {
        for (const OpenClDevice& device : opencl_devices()) {
            table.add({device.description(), device.version});
            list.push_back({{"index", device.index},
                            {"name", device.name},
                            {"type", device.type},
                            {"platform", device.platform},
                            {"version", device.version},
                            {"compute_units", device.compute_units},
                            {"shares_host_memory", device.shares_host_memory}});
        }
    } catch (const RunError& error) {
        cli::warn(error.what());
        table.add({"none"});
    }
    return list;
}

cli::Json list_channels(Sensors& sensors, Table& table) {
    sensors.read(now());
    sleep_for(between_readings);
    const std::vector<Reading> readings = sensors.read(now());
    cli::Json list = cli::Json::array();
    for (std::size_t i = 0; i < readings.size(); ++i) {
        const Sensors::Channel& channel = sensors.channels()[i];
        const std::string kind{name_of(channel.signal.kind)};
        const std::string unit{unit_of(channel.signal.kind)};
        table.add({kind, channel.name, readings[i] ? fmt::format("{:.5g}", *readings[i]) : "-", unit == "1" ? "" : unit,
                   channel.signal.name == channel.name ? "" : channel.signal.name, channel.signal.source});
        list.push_back({{"name", channel.name},
                        {"kind", kind},
                        {"unit", unit},
                        {"value", readings[i] ? cli::Json(*readings[i]) : cli::Json()},
                        {"kernel_name", channel.signal.name},
                        {"source", channel.signal.source}});
    }
    if (!has_channel(sensors, ChannelKind::power)) {
        table.add({"power", "absent", "", "", "", "--meter adds an external one"});
    }
    return list;
}

cli::Json list_clocks(const Board& board, Table& table) {
    cli::Json list = cli::Json::array();
    for (const auto& [name, clock] : find_clocks(board)) {
        std::vector<double> megahertz;
        std::string text;
        for (const Hertz frequency : clock->frequencies()) {
            megahertz.push_back(in_megahertz(frequency));
            text += fmt::format("{:g} ", megahertz.back());
        }
        table.add({name, text.empty() ? "any" : text + "MHz"});
        list.push_back({{"name", name}, {"frequencies_mhz", megahertz}});
    }
    if (list.empty()) table.add({"none"});
    return list;
}

void refuse_if_fitted(const std::string& path) {
    if (read_attribute(path).value_or("").find("\ncalibration:") == std::string::npos) return;
    throw InputError{Place{printable(path)}, "this is a fitted platform, which would be lost; choose another name"};
}

void write_platform(const Arguments& flags, const std::string& path) {
    RigOptions options = read_rig_flags(flags);
    options.only_looks = true;
    Rig rig{{}, options};
    cli::save_output(path, yaml::emit(describe_machine(rig)));
}

int probe(const Arguments& flags) {
    const auto platform_file = cli::output_path(flags, FileKind::platform, "--write-platform");
    if (platform_file) refuse_if_fitted(*platform_file);
    const RigOptions options = read_rig_flags(flags);
    const Board board = find_board(read_platform_flag(flags), options);
    Sensors sensors{board, options.sensors};
    for (const std::string& problem : sensors.problems()) cli::warn(problem);
    if (const auto journal = find_journal(board.root)) {
        cli::warn(fmt::format("{} lists changed settings; if no bridge is running, run 'soctwin-bridge restore'",
                              printable(journal->string())));
    }
    Table opencl{"ll"};
    Table channels{"llrlll"};
    Table clocks{"ll"};
    const cli::Json document{{"board", board.model},
                             {"kernel_release", board.kernel_release},
                             {"opencl", list_opencl(opencl)},
                             {"channels", list_channels(sensors, channels)},
                             {"clocks", list_clocks(board, clocks)}};
    if (platform_file) write_platform(flags, *platform_file);
    if (flags.has("--json")) {
        cli::print_json(document);
        return 0;
    }
    cli::print(fmt::format("{}, Linux {}\n\nOpenCL devices\n{}\nChannels\n{}\nClocks that can be set\n{}",
                           board.model.empty() ? "An unnamed board" : printable(board.model),
                           printable(board.kernel_release), opencl.text("  "), channels.text("  "), clocks.text("  ")));
    return 0;
}

}  // namespace

Command probe_command() {
    return {"probe", "List the OpenCL devices, sensors and clocks, changing nothing",
            "soctwin-bridge probe\nsoctwin-bridge probe --write-platform this-machine.yaml",
            joined({{{"--write-platform", Option::Kind::value, "FILE", "Also describe this machine in a platform file"},
                     excluding("--write-platform", platform_flag()),
                     cli::json_option()},
                    sensor_flags()}),
            probe};
}

}  // namespace soctwin::bridge
