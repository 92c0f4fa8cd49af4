#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "common/console/outputs.hpp"
#include "common/console/program.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "platform-models/thermal/hotspot_files.hpp"
#include "platform-models/thermal/modal_solver.hpp"

namespace soctwin::cli {
namespace {

struct Die {
    Floorplan floorplan;
    hotspot::Config config;
    hotspot::PowerTrace trace;
    ThermalNetwork network;
};

struct BlockHeat {
    Watts mean_power;
    Celsius peak{-hotspot::zero_celsius.value()};
    Celsius last;
    Celsius steady;
};

double in_kelvin(Celsius temperature) { return (temperature + hotspot::zero_celsius).value(); }

Die read_die(const Arguments& arguments) {
    std::vector<std::string> warnings;
    Die die;
    die.floorplan = hotspot::read_floorplan(*arguments.value("--floorplan"), warnings);
    if (const auto path = arguments.value("--config")) die.config = hotspot::read_config(*path, warnings);
    for (const std::string& setting : arguments.values("--set")) {
        const Place place{"--set " + printable(setting)};
        const std::vector<std::string> sides = split(setting, '=');
        if (sides.size() != 2) throw InputError{place, "expected KEY=VALUE, like --set sampling_intvl=0.1"};
        hotspot::set_key(die.config, sides[0], sides[1], place, warnings);
    }
    if (const auto path = arguments.value("--init")) die.config.init_file = *path;
    die.trace = hotspot::read_power_trace(*arguments.value("--power"), die.floorplan);
    for (const std::string& warning : warnings) warn(warning);
    die.network =
        build_block_model(die.floorplan, die.config.package, Place{printable(*arguments.value("--floorplan"))});
    return die;
}

/// Returns the text of a .ttrace file: the temperatures at the end of each interval.
std::string run_transient(const Die& die, ModalSolver& solver, std::vector<BlockHeat>& heat) {
    const hotspot::Config& config = die.config;
    solver.set_temperatures(config.init_file.empty()
                                ? std::vector<Celsius>(solver.size(), config.start.value_or(config.ambient))
                                : hotspot::read_temperatures(config.init_file, die.network));
    const std::vector<std::size_t>& blocks = die.trace.blocks;
    std::string text;
    for (const std::size_t block : blocks) text += die.floorplan[block].name + (block == blocks.back() ? '\n' : '\t');
    for (auto power = die.trace.power.begin(); power != die.trace.power.end();) {
        for (const std::size_t block : blocks) {
            heat[block].mean_power += *power / static_cast<double>(die.trace.rows());
            solver.set_power(block, *power++);
        }
        solver.advance(config.interval);
        for (const std::size_t block : blocks) {
            heat[block].last = solver.temperature(block);
            heat[block].peak = std::max(heat[block].peak, heat[block].last);
            fmt::format_to(std::back_inserter(text), "{:.2f}{}", in_kelvin(heat[block].last),
                           block == blocks.back() ? '\n' : '\t');
        }
    }
    return text;
}

/// Returns the text of a steady-state file, which is for the trace's mean power.
std::string run_steady(const Die& die, ModalSolver& solver, std::vector<BlockHeat>& heat) {
    for (std::size_t block = 0; block < heat.size(); ++block) solver.set_power(block, heat[block].mean_power);
    solver.settle();
    std::string text;
    for (std::size_t node = 0; node < solver.size(); ++node) {
        if (node < heat.size()) heat[node].steady = solver.temperature(node);
        text += fmt::format("{}\t{:.2f}\n", die.network.nodes[node].name, in_kelvin(solver.temperature(node)));
    }
    return text;
}

void report(const Die& die, const std::vector<BlockHeat>& heat, bool as_json) {
    const Seconds duration = die.config.interval * static_cast<double>(die.trace.rows());
    Json json{{"nodes", die.network.nodes.size()},
              {"rows", die.trace.rows()},
              {"interval_s", die.config.interval.value()},
              {"duration_s", duration.value()},
              {"ambient_c", die.config.ambient.value()}};
    Table table{"lrrrr"};
    table.add({"Block", "Mean power", "Peak", "At the end", "Steady"});
    const auto degrees = [](Celsius temperature) { return fmt::format("{:.2f} C", temperature.value()); };
    for (std::size_t i = 0; i < heat.size(); ++i) {
        const Block& block = die.floorplan[i];
        json["blocks"][block.name] = {{"width_m", block.width_m},
                                      {"height_m", block.height_m},
                                      {"left_m", block.left_m},
                                      {"bottom_m", block.bottom_m},
                                      {"mean_power_w", heat[i].mean_power.value()},
                                      {"peak_c", heat[i].peak.value()},
                                      {"last_c", heat[i].last.value()},
                                      {"steady_c", heat[i].steady.value()}};
        table.add({block.name, to_text(heat[i].mean_power, 3), degrees(heat[i].peak), degrees(heat[i].last),
                   degrees(heat[i].steady)});
    }
    if (as_json) {
        print_json(json);
        return;
    }
    print(fmt::format("{} rows of {} ({} in all) on {} nodes, in air at {}\n\n{}", die.trace.rows(),
                      to_text(die.config.interval), to_text(duration), die.network.nodes.size(),
                      to_text(die.config.ambient), table.text()));
}

int run(const Arguments& arguments) {
    const Die die = read_die(arguments);
    const auto transient_file = output_path(arguments, FileKind::temperature_trace);
    const auto steady_file = output_path(arguments, FileKind::steady_temperatures, "--steady");
    ModalSolver solver{die.network, die.config.ambient};
    std::vector<BlockHeat> heat(die.floorplan.size());
    const std::string transient = run_transient(die, solver, heat);
    const std::string steady = run_steady(die, solver, heat);
    if (transient_file) save_output(*transient_file, transient);
    if (steady_file) save_output(*steady_file, steady);
    report(die, heat, arguments.has("--json"));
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
             {"--set", Kind::values, "KEY=VALUE", "A config key, like sampling_intvl=0.1"},
             {"--init", Kind::value, "FILE", "Start from a file that --steady wrote"},
             {"-o,--output", Kind::value, "FILE.ttrace", "Write each block's kelvin at the end of each interval"},
             {"--steady", Kind::value, "FILE", "Write each node's steady state under the trace's mean power"},
             json_option()},
            run};
}

}  // namespace soctwin::cli
