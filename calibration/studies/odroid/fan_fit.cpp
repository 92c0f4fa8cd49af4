#include "calibration/studies/odroid/fan_fit.hpp"

#include <fmt/core.h>

#include <map>

#include "calibration/compare/signals.hpp"
#include "calibration/fit/least_squares.hpp"
#include "calibration/studies/boards.hpp"
#include "calibration/studies/data_sets.hpp"
#include "calibration/studies/data_table.hpp"
#include "platform-models/thermal/modal_solver.hpp"

namespace soctwin::odroid {
namespace {

/// The meter reads this much more with the fan on, and it does not heat the board.
constexpr Watts fan_power{0.5};
/// The room drifts by about this much in a morning.
constexpr Kelvin reading_noise{1};
/// The priors' medians. Each is uncertain by a factor of e.
constexpr KelvinPerWatt usual_resistance{5};
/// Forced convection grows with about this power of the air's speed.
constexpr double speed_exponent = 0.8;

KelvinPerWatt in_parallel(KelvinPerWatt a, KelvinPerWatt b) { return a * (b / (a + b)); }

}  // namespace

std::vector<IdleRun> read_idle_runs(const std::filesystem::path& data) {
    DataTable rows{first_file_of(data_sets::xu4_fan, data), {"started", "fan", "cluster", "mhz", "board_w", "last_c"}};
    std::vector<IdleRun> runs;
    for (std::string before; rows.next(); before = rows.text("fan")) {
        // The first run after the fan was switched has not settled.
        if (rows.text("fan") != before) continue;
        const bool has_fan_on = rows.text("fan") == "full";
        const std::string started = rows.text("started");
        runs.push_back({started.substr(0, started.find('T')), rows.text("cluster") + " " + rows.text("mhz"), has_fan_on,
                        Watts{rows.number("board_w")} - (has_fan_on ? fan_power : Watts{}),
                        Celsius{rows.number("last_c")}});
    }
    return runs;
}

Kelvin FanFit::rise_in(const IdleRun& run, const Platform& xu4) const {
    ThermalNetwork network = xu4.thermal.network;
    Watts background;
    double supplied = 1;
    for (const ThermalNode& node : network.nodes) {
        background += node.background;
        supplied += node.supply_loss;
    }
    for (ThermalLink& link : network.links) {
        link.resistance = {link.to          ? link.resistance.front()
                           : run.has_fan_on ? in_parallel(still_air, through_fan)
                                            : still_air};
    }
    // What differs from run to run is the A15's idle power, with the supply's loss on it.
    const std::vector<NodeId>& cores = xu4.devices[device_named(xu4, "big")].heats;
    const auto count = static_cast<double>(cores.size());
    const Watts of_cores = (run.heat - background) / supplied;
    ModalSolver solver{network, Celsius{}};
    for (const NodeId node : network.nodes.ids()) solver.set_power(node, network.nodes[node].supply_loss * of_cores);
    for (const NodeId core : cores) solver.set_power(core, of_cores / count);
    solver.settle();
    Kelvin rise;
    for (const NodeId core : cores) rise += (solver.temperature(core) - Celsius{}) / count;
    return rise;
}

std::vector<FittedKey> FanFit::levels(const std::string& link, KelvinPerWatt at_rest, const Thermal& board) const {
    std::vector<FittedKey> keys;
    for (std::size_t level = 1; level < board.fan_duty.size(); ++level) {
        const KelvinPerWatt own = through_fan / std::pow(board.fan_duty[level], speed_exponent);
        const KelvinPerWatt joined = in_parallel(at_rest, own);
        keys.push_back(fitted_key(fmt::format("thermal.links.{}.resistance.{}", link, level), joined,
                                  relative_error * (joined / own)));
    }
    return keys;
}

FanFit fit_fan(const Platform& xu4, const std::vector<IdleRun>& runs) {
    const auto fit_at = [](const std::vector<double>& logs) {
        return FanFit{usual_resistance * std::exp(logs[0]), usual_resistance * std::exp(logs[1])};
    };
    const auto residuals = [&](const std::vector<double>& logs, std::vector<double>& out) {
        std::map<std::string, std::vector<double>> rooms_c;
        for (const IdleRun& run : runs)
            rooms_c[run.day].push_back((run.reading - fit_at(logs).rise_in(run, xu4)).value());
        out.clear();
        for (const auto& [day, implied_c] : rooms_c) {
            for (const double room_c : implied_c) out.push_back(Kelvin{room_c - mean_of(implied_c)} / reading_noise);
        }
    };
    const Unknown unknown{0, -3, 3, 0, 1};
    const Solution solution = least_squares({unknown, unknown}, runs.size(), residuals);
    FanFit fit = fit_at(solution.values);
    fit.relative_error = solution.errors[1];
    return fit;
}

}  // namespace soctwin::odroid
