#include "api/exploration/thermal.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/console_listener.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"

namespace soctwin::cli {
namespace {

api::ThermalRequest read_thermal_request(const Arguments& arguments) {
    api::ThermalRequest request{*arguments.value("--floorplan"), *arguments.value("--power")};
    request.config = arguments.value("--config");
    request.wants_transient = arguments.has("--output");
    for (const std::string& setting : arguments.values("--set")) {
        const Place place = Place::typed("--set " + printable(setting));
        const std::vector<std::string> sides = split(setting, '=');
        if (sides.size() != 2) throw InputError{place, "expected KEY=VALUE, like --set sampling_intvl=0.1"};
        request.settings.push_back({sides[0], sides[1], place});
    }
    for (const auto& [flag, key] : {std::pair{"--init", "init_file"}, {"--materials", "materials_file"}}) {
        if (const auto path = arguments.value(flag))
            request.settings.push_back({key, *path, Place::typed(printable(flag + (" " + *path)))});
    }
    return request;
}

std::string summary(const api::ThermalResponse& response) {
    const api::Die& die = response.die;
    Table table{"lrrrr"};
    table.add({"Block", "Mean power", "Peak", "At the end", "Steady"});
    const auto degrees = [](Celsius temperature) { return fmt::format("{:.2f} C", temperature.value()); };
    for (std::size_t i = 0; i < response.blocks.size(); ++i) {
        const api::BlockHeat& heat = response.blocks[i];
        table.add({die.floorplan[i].name, to_text(heat.mean_power, 3), degrees(heat.peak), degrees(heat.last),
                   degrees(heat.steady)});
    }
    return fmt::format("{} rows of {} ({} in all) on {} nodes, in air at {}\n\n{}", die.trace.rows(),
                       to_text(die.interval), to_text(die.duration()), die.network.nodes.size(),
                       to_text(die.config.ambient), table.text());
}

int run_thermal(const Arguments& arguments) {
    ConsoleListener listener;
    api::Die die = api::read_die(read_thermal_request(arguments), listener);
    const auto transient_file = output_path(arguments, FileKind::temperature_trace);
    const auto steady_file = output_path(arguments, FileKind::steady_temperatures, "--steady");
    const api::ThermalResponse response = api::heat_die(std::move(die));
    if (transient_file) save_output(*transient_file, response.transient);
    if (steady_file) save_output(*steady_file, response.steady);
    if (arguments.has("--json")) {
        print_json(api::to_json(response));
    } else {
        print(summary(response));
    }
    return 0;
}

}  // namespace

Command thermal_command() {
    using Kind = Option::Kind;
    return {"thermal",
            "Heat a floorplan with a power trace, in HotSpot's file formats",
            "soctwin thermal --floorplan soc.flp --power run.ptrace --config soc.config -o run.ttrace",
            {{"-f,--floorplan", Kind::value, "FILE.flp", "The die's blocks", true},
             {"-p,--power", Kind::value, "FILE.ptrace", "Each block's watts, a row per interval", true},
             {"-c,--config", Kind::value, "FILE", "The package and the interval; by default HotSpot's desktop package"},
             {"--materials-file,--materials", Kind::value, "FILE", "The materials that the config names"},
             {"--set", Kind::values, "KEY=VALUE", "A config key, like sampling_intvl=0.1"},
             {"--init", Kind::value, "FILE", "Start from a file that --steady wrote"},
             {"-o,--output", Kind::value, "FILE.ttrace", "Write each block's kelvin at the end of each interval"},
             {"--steady", Kind::value, "FILE", "Write each node's steady state under the trace's mean power"},
             json_option()},
            run_thermal};
}

}  // namespace soctwin::cli
