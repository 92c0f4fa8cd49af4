#include "api/exploration/thermal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "common/store/viewer_exports.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "platform-models/thermal/modal_solver.hpp"
#include "platform-models/thermal/sparse_solver.hpp"

namespace soctwin::api {
namespace {

/// Decomposing a network into modes takes time with the cube of its size. Beyond this, sparse solves are faster.
constexpr std::size_t most_modal_nodes = 512;
/// Files round an interval, so two that differ by less than this share are the same.
constexpr double same_interval = 1e-3;

double in_kelvin(Celsius temperature) { return (temperature + hotspot::zero_celsius).value(); }

/// With two decimals, as HotSpot writes it. Printing whole hundredths is several times as fast as printing a double.
void append_kelvin(std::string& text, Celsius temperature) {
    const double hundredths = 100 * in_kelvin(temperature);
    if (!(hundredths >= 100 && hundredths < 1e15)) {
        text += fmt::format("{:.2f}", in_kelvin(temperature));
        return;
    }
    const fmt::format_int digits{std::llround(hundredths)};
    const std::string_view all{digits.data(), digits.size()};
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (i + 2 == all.size()) text += '.';
        text += all[i];
    }
}

/// A power trace has no times. Its interval comes from --set, or else from the config and the file that `export` leaves
/// beside it, which must agree.
std::optional<Seconds> stated_interval(const hotspot::Config& config, const std::string& trace,
                                       std::vector<std::string>& warnings) {
    const auto setting = config.settings.find("sampling_intvl");
    if (config.interval && setting->second.place.is_typed()) return config.interval;
    const std::filesystem::path beside = interval_file_of(trace);
    if (std::error_code absent; !std::filesystem::exists(beside, absent)) return config.interval;
    const std::optional<Seconds> exported = hotspot::read_config(beside, warnings).interval;
    if (exported && config.interval && std::abs(*config.interval / *exported - 1) > same_interval) {
        throw InputError{
            setting->second.place,
            fmt::format("sampling_intvl is {}, but {} says that a row of the power trace lasts {}; pass "
                        "--set sampling_intvl={} or the value that you mean",
                        to_text(*config.interval), quote(beside.string()), to_text(*exported), exported->value())};
    }
    return exported ? exported : config.interval;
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
            append_kelvin(text, heat[block].last);
            text += block == blocks.back() ? '\n' : '\t';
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

}  // namespace

Die read_die(const ThermalRequest& request, Listener& listener) {
    std::vector<std::string> warnings;
    Die die;
    die.floorplan = hotspot::read_floorplan(request.floorplan, warnings);
    if (request.config) die.config = hotspot::read_config(*request.config, warnings);
    for (const DieSetting& setting : request.settings)
        hotspot::set_key(die.config, setting.key, setting.value, setting.place, warnings);
    hotspot::refuse_overruled(die.config);
    hotspot::apply_materials(die.config, warnings);
    const std::string power = request.power_trace;
    die.trace = hotspot::read_power_trace(power, die.floorplan);
    const std::optional<Seconds> interval = stated_interval(die.config, power, warnings);
    die.interval = interval.value_or(hotspot::default_interval);
    if (!interval && (die.trace.rows() > 1 || request.wants_transient)) {
        warnings.push_back(
            fmt::format("nothing says how long a row of {} lasts, so it is HotSpot's {}. Only the steady "
                        "state holds for any other; pass --set sampling_intvl=SECONDS",
                        quote(power), to_text(die.interval)));
    }
    for (const std::string& warning : warnings) listener.warn(warning);
    die.network = build_block_model(die.floorplan, die.config.package, Place{printable(request.floorplan.string())});
    return die;
}

ThermalResponse heat_die(Die die) {
    ThermalResponse response;
    response.blocks.resize(die.floorplan.size());
    const auto solve_with = [&](auto&& solver) {
        response.transient = run_transient(die, solver, response.blocks);
        response.steady = run_steady(die, solver, response.blocks);
    };
    if (die.network.nodes.size() <= most_modal_nodes) {
        solve_with(ModalSolver{die.network, die.config.ambient});
    } else {
        solve_with(SparseSolver{die.network, die.config.ambient});
    }
    response.die = std::move(die);
    return response;
}

Json to_json(const ThermalResponse& response) {
    const Die& die = response.die;
    const std::vector<BlockHeat>& heat = response.blocks;
    Json json{{"nodes", die.network.nodes.size()},
              {"rows", die.trace.rows()},
              {"interval_s", die.interval.value()},
              {"duration_s", die.duration().value()},
              {"ambient_c", die.config.ambient.value()}};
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
    }
    return json;
}

}  // namespace soctwin::api
