#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "common/console/outputs.hpp"
#include "common/console/program.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/description/platform.hpp"
#include "platform-models/import/devicetree/import.hpp"

namespace soctwin::cli {
namespace {

/// Reads the text as a user's file would be read, so that nothing is written that does not load.
Platform read_back(const std::string& text, const std::string& blob) {
    try {
        const yaml::Node document = yaml::parse(text, "the platform");
        return read_platform(yaml::Value{document});
    } catch (const InputError& error) {
        throw InputError{Place{printable(blob)},
                         fmt::format("the tree holds a value that no platform can have: {}", error.what())};
    }
}

Json import_json(const Platform& platform, const devicetree::Import& import) {
    Json json{{"description", platform.description}};
    for (const Device& device : platform.devices) {
        Json& entry = json["devices"][device.name] = {{"kind", name_of(device.kind())}, {"cores", device.cores}};
        entry["clock"] = platform.clocks[device.clock].name;
        for (const OperatingPoint& point : platform.clocks[device.clock].points)
            entry["frequencies_mhz"].push_back(in_megahertz(point.frequency));
    }
    json["zones"] = names_of(platform.thermal.zones);
    json["fan_levels"] = platform.thermal.network.fan_levels();
    json["assumed"] = Json::array();
    for (const devicetree::Assumption& each : import.assumed)
        json["assumed"].push_back({{"key", each.key}, {"text", each.text}});
    json["left_out"] = import.left_out;
    return json;
}

std::string import_text(const Platform& platform, const devicetree::Import& import) {
    Table devices{"llrl"};
    for (const Device& device : platform.devices) {
        const std::vector<OperatingPoint>& points = platform.clocks[device.clock].points;
        devices.add({device.name, std::string{name_of(device.kind())},
                     device.kind() == DeviceKind::memory ? "" : fmt::format("{} cores", device.cores),
                     fmt::format("{:g} to {} in {} points", in_megahertz(points.front().frequency),
                                 to_text(points.back().frequency), points.size())});
    }
    Table assumed{"ll"};
    for (const devicetree::Assumption& each : import.assumed) assumed.add({each.key, each.text});
    std::string text = fmt::format("{}\n\n{}\nThermal zones: {}\n\nNot in the tree, and so assumed:\n{}",
                                   printable(platform.description), devices.text("  "),
                                   platform.thermal.zones.empty() ? "none" : join(names_of(platform.thermal.zones)),
                                   assumed.text("  "));
    if (!import.left_out.empty()) text += "\nLeft out:\n  " + join(import.left_out, "\n  ") + "\n";
    return text;
}

std::optional<unsigned> speed_bin_of(const Arguments& arguments) {
    const auto text = arguments.value("--speed-bin");
    if (!text) return std::nullopt;
    yaml::Node number = yaml::Node::scalar(*text);
    number.place = Place::typed("--speed-bin " + printable(*text));
    return static_cast<unsigned>(yaml::Value{number}.whole(0, 31));
}

int run_platform_import(const Arguments& arguments) {
    const std::string blob = *arguments.value("BOARD");
    const std::string output = *output_path(arguments, FileKind::platform);
    const devicetree::Import import = devicetree::import_platform(blob, speed_bin_of(arguments));
    std::string text = yaml::emit(import.platform) + "\n# Not in the device tree, and so assumed:\n";
    for (const devicetree::Assumption& each : import.assumed) text += fmt::format("#   {}: {}\n", each.key, each.text);
    const Platform platform = read_back(text, blob);
    for (const std::string& warning : import.warnings) warn(warning);
    for (const std::string& warning : platform.warnings) warn(warning);
    save_output(output, text);
    print_result(arguments.has("--json"), import_json(platform, import), import_text(platform, import));
    return 0;
}

}  // namespace

Command platform_import_command() {
    return {
        "import",
        "Turn a Linux device tree into a platform that simulates",
        "soctwin platform import rk3588-rock-5b.dtb -o rock.yaml",
        {{"BOARD", Option::Kind::value, "FILE.dtb", "A compiled device tree, or /sys/firmware/fdt from a board", true},
         {"-o,--output", Option::Kind::value, "FILE.yaml", "The platform to write", true},
         {"--speed-bin", Option::Kind::value, "N", "The CPUs' speed bin; by default the one with the most points"},
         json_option()},
        run_platform_import};
}

}  // namespace soctwin::cli
