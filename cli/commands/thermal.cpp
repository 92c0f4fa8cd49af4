#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "common/console/outputs.hpp"
#include "common/console/program.hpp"
#include "common/store/viewer_exports.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "platform-models/import/hotspot/files.hpp"
#include "platform-models/thermal/modal_solver.hpp"
#include "platform-models/thermal/sparse_solver.hpp"

namespace soctwin::cli {
namespace {

/// Decomposing a network into modes takes time with the cube of its size. Beyond this, sparse solves are faster.
constexpr std::size_t most_modal_nodes = 512;

struct Die {
    Floorplan floorplan;
    hotspot::Config config;
    hotspot::PowerTrace trace;
    Seconds interval;
    ThermalNetwork network;
};

struct BlockHeat {
    Watts mean_power;
    Celsius peak{-hotspot::zero_celsius.value()};
    Celsius last;
    Celsius steady;
};

double in_kelvin(Celsius temperature) { return (temperature + hotspot::zero_celsius).value(); }

/// A power trace has no times. Its interval comes from --set, or else from the config and the file that `export` leaves
/// beside it, which must agree.
std::optional<Seconds> stated_interval(const hotspot::Config& config, const std::string& trace,
                                       std::vector<std::string>& warnings) {
    const auto setting = config.settings.find("sampling_intvl");
    if (config.interval && setting->second.place.is_typed()) return config.interval;
    const std::filesystem::path beside = interval_file_of(trace);
    if (std::error_code absent; !std::filesystem::exists(beside, absent)) return config.interval;
    const std::optional<Seconds> exported = hotspot::read_config(beside, warnings).interval;
    if (exported && config.interval && std::abs(*config.interval / *exported - 1) > 1e-3) {
        throw InputError{
            setting->second.place,
            fmt::format("sampling_intvl is {}, but {} says that a row of the power trace lasts {}; pass "
                        "--set sampling_intvl={} or the value that you mean",
                        to_text(*config.interval), quote(beside.string()), to_text(*exported), exported->value())};
    }
    return exported ? exported : config.interval;
}

Die read_die(const Arguments& arguments) {
    std::vector<std::string> warnings;
    Die die;
    die.floorplan = hotspot::read_floorplan(*arguments.value("--floorplan"), warnings);
    if (const auto path = arguments.value("--config")) die.config = hotspot::read_config(*path, warnings);
    for (const std::string& setting : arguments.values("--set")) {
        const Place place = Place::typed("--set " + printable(setting));
        const std::vector<std::string> sides = split(setting, '=');
        if (sides.size() != 2) throw InputError{place, "expected KEY=VALUE, like --set sampling_intvl=0.1"};
        hotspot::set_key(die.config, sides[0], sides[1], place, warnings);
    }
    for (const auto& [flag, key] : {std::pair{"--init", "init_file"}, {"--materials", "materials_file"}}) {
        if (const auto path = arguments.value(flag))
            hotspot::set_key(die.config, key, *path, Place::typed(printable(flag + (" " + *path))), warnings);
    }
    hotspot::refuse_overruled(die.config);
    hotspot::apply_materials(die.config, warnings);
    const std::string power = *arguments.value("--power");
    die.trace = hotspot::read_power_trace(power, die.floorplan);
    const std::optional<Seconds> interval = stated_interval(die.config, power, warnings);
    die.interval = interval.value_or(hotspot::default_interval);
    if (!interval && (die.trace.rows() > 1 || arguments.has("--output"))) {
        warnings.push_back(
            fmt::format("nothing says how long a row of {} lasts, so it is HotSpot's {}. Only the steady "
                        "state holds for any other; pass --set sampling_intvl=SECONDS",
                        quote(power), to_text(die.interval)));
    }
    for (const std::string& warning : warnings) warn(warning);
    die.network =
        build_block_model(die.floorplan, die.config.package, Place{printable(*arguments.value("--floorplan"))});
    return die;
}

/// Returns the text of a .ttrace file: the temperatures at the end of each interval.
template <typename Solver>
std::string run_transient(const Die& die, Solver& solver, std::vector<BlockHeat>& heat) {
    const hotspot::Config& config = die.config;
    solver.set_temperatures(config.init_file.empty()
                                ? PerNode<Celsius>(solver.size(), config.start.value_or(config.ambient))
                                : hotspot::read_temperatures(config.init_file, die.network));
    const std::vector<std::size_t>& blocks = die.trace.blocks;
    std::string text;
    for (const std::size_t block : blocks) text += die.floorplan[block].name + (block == blocks.back() ? '\n' : '\t');
    for (auto power = die.trace.power.begin(); power != die.trace.power.end();) {
        for (const std::size_t block : blocks) {
            heat[block].mean_power += *power / static_cast<double>(die.trace.rows());
            solver.set_power(NodeId{block}, *power++);
        }
        solver.advance(die.interval);
        for (const std::size_t block : blocks) {
            heat[block].last = solver.temperature(NodeId{block});
            heat[block].peak = std::max(heat[block].peak, heat[block].last);
            fmt::format_to(std::back_inserter(text), "{:.2f}{}", in_kelvin(heat[block].last),
                           block == blocks.back() ? '\n' : '\t');
        }
    }
    return text;
}

/// Returns the text of a steady-state file, which is for the trace's mean power.
template <typename Solver>
std::string run_steady(const Die& die, Solver& solver, std::vector<BlockHeat>& heat) {
    for (std::size_t block = 0; block < heat.size(); ++block) solver.set_power(NodeId{block}, heat[block].mean_power);
    solver.settle();
    std::string text;
    for (const NodeId node : die.network.nodes.ids()) {
        if (node.index() < heat.size()) heat[node.index()].steady = solver.temperature(node);
        text += fmt::format("{}\t{:.2f}\n", die.network.nodes[node].name, in_kelvin(solver.temperature(node)));
    }
    return text;
}

void report(const Die& die, const std::vector<BlockHeat>& heat, bool as_json) {
    const Seconds duration = die.interval * static_cast<double>(die.trace.rows());
    Json json{{"nodes", die.network.nodes.size()},
              {"rows", die.trace.rows()},
              {"interval_s", die.interval.value()},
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
                      to_text(die.interval), to_text(duration), die.network.nodes.size(), to_text(die.config.ambient),
                      table.text()));
}

int run(const Arguments& arguments) {
    const Die die = read_die(arguments);
    const auto transient_file = output_path(arguments, FileKind::temperature_trace);
    const auto steady_file = output_path(arguments, FileKind::steady_temperatures, "--steady");
    std::vector<BlockHeat> heat(die.floorplan.size());
    std::string transient;
    std::string steady;
    const auto solve_with = [&](auto&& solver) {
        transient = run_transient(die, solver, heat);
        steady = run_steady(die, solver, heat);
    };
    if (die.network.nodes.size() <= most_modal_nodes) {
        solve_with(ModalSolver{die.network, die.config.ambient});
    } else {
        solve_with(SparseSolver{die.network, die.config.ambient});
    }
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
             {"--materials-file,--materials", Kind::value, "FILE", "The materials that the config names"},
             {"--set", Kind::values, "KEY=VALUE", "A config key, like sampling_intvl=0.1"},
             {"--init", Kind::value, "FILE", "Start from a file that --steady wrote"},
             {"-o,--output", Kind::value, "FILE.ttrace", "Write each block's kelvin at the end of each interval"},
             {"--steady", Kind::value, "FILE", "Write each node's steady state under the trace's mean power"},
             json_option()},
            run};
}

}  // namespace soctwin::cli
