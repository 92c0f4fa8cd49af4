#include "calibration/studies/networks/checks.hpp"

#include <fmt/core.h>

#include "calibration/compare/table_runs.hpp"
#include "calibration/fit/table_fit.hpp"
#include "calibration/studies/boards.hpp"
#include "calibration/studies/data_sets.hpp"
#include "calibration/studies/fitting/held_out.hpp"
#include "calibration/studies/networks/fits.hpp"
#include "common/text/strings.hpp"

namespace soctwin::rk3399 {
namespace {

/// The errors of the twin and the baseline. Each group, such as a network on a device, counts alike.
class Errors {
public:
    explicit Errors(const char* unit) : points_{unit, {}} {}

    void add(const std::string& group, double measured, double twin, double baseline) {
        groups_[group].first.push_back(twin / measured - 1);
        groups_[group].second.push_back(baseline / measured - 1);
        points_.points.push_back({group, measured, twin});
    }

    /// `suffix` picks the groups.
    Figure figure(std::string_view suffix = "") const {
        std::vector<double> twin;
        std::vector<double> baseline;
        std::vector<std::string> notes;
        for (const auto& [group, errors] : groups_) {
            if (!ends_with(group, suffix)) continue;
            twin.push_back(mean_size(errors.first));
            baseline.push_back(mean_size(errors.second));
            notes.push_back(fmt::format("{} {:.1f}", group, 100 * twin.back()));
        }
        return {mean_size(twin), mean_size(baseline), "the errors in %: " + join(notes),
                suffix.empty() ? points_ : Predictions{}};
    }

private:
    std::map<std::string, std::pair<std::vector<double>, std::vector<double>>> groups_;
    Predictions points_;
};

double all_macs(const Network& network) { return network.macs(0, network.starts.back()); }

void predict_alone(const Network& network, const std::vector<Network>& others, const Scenario& twin, Errors& times,
                   Errors& energies) {
    for (const auto& [setting, blocks] : network.alone) {
        const TableRow row = row_of(setting, blocks, twin.platform);
        const RowComparison predicted = compare_rows({row}, twin).rows.front();
        double time_s = 1;
        double energy_j = 1;
        for (const Network& other : others) {
            const TableRow theirs = row_of(setting, other.alone.at(setting), twin.platform);
            const double scale = all_macs(network) / all_macs(other);
            time_s *= std::pow(scale * theirs.time.value(), 1 / static_cast<double>(others.size()));
            energy_j *= std::pow(scale * theirs.energy->value(), 1 / static_cast<double>(others.size()));
        }
        const std::string group = network.name + " on " + setting.device;
        times.add(group, row.time.value(), predicted.time.value(), time_s);
        energies.add(group, row.energy->value(), predicted.energy.value(), energy_j);
    }
}

void predict_mixed(const Network& network, Scenario twin, Seconds clock_change, Errors& errors) {
    std::vector<TableRow> rows;
    for (const auto& [setting, blocks] : network.alone)
        rows.emplace_back(row_of(setting, blocks, twin.platform)).energy.reset();
    apply_fit(fit_workload(timed_runs_of(rows, twin)), twin);
    std::map<BlockSetting, std::pair<std::vector<Seconds>, Seconds>> by_setting;
    for (const auto& [setting, blocks] : network.alone)
        by_setting[setting] = {block_times(network, twin, setting), row_of(setting, blocks, twin.platform).time};
    for (const MixedRun& run : network.mixed) {
        Seconds predicted = time_between_blocks(run, twin.platform, clock_change);
        Seconds by_macs = predicted;
        for (std::size_t i = 0; i < run.blocks.size(); ++i) {
            const auto& [times, whole] = by_setting.at(run.blocks[i]);
            predicted += times.at(i);
            by_macs += whole * network.macs(network.starts[i], network.starts[i + 1]) / all_macs(network);
        }
        errors.add(network.name, run.time.value(), predicted.value(), by_macs.value());
    }
}

std::vector<Figure> left_out_figures(const Subject& subject) {
    const std::vector<Network> networks = read_networks(*subject.data);
    Errors times{"s"};
    Errors energies{"J"};
    Errors mixed{"s"};
    for (std::size_t i = 0; i < networks.size(); ++i) {
        const std::vector<Network> others = all_but(networks, i);
        const FittedBoard fitted = fit_board(subject.platform(boards::rock_pi), others);
        const Scenario twin = default_scenario(fitted.board, networks[i].workload);
        predict_alone(networks[i], others, twin, times, energies);
        predict_mixed(networks[i], twin, fitted.clock_change, mixed);
    }
    Figure of_mixed = mixed.figure();
    // They are too many to plot.
    of_mixed.predictions = {};
    return {times.figure(),      times.figure("little"), times.figure("big"),
            times.figure("gpu"), energies.figure(),      of_mixed};
}

}  // namespace

CheckGroup network_checks() {
    constexpr double limit = 0.2;
    constexpr const char* by_rate = "multiply-adds over the other networks' rate at that clock";
    const auto on_one = [&](const std::string& name, const std::string& device) {
        return Check{"networks/time-" + name, "Predicted. The same on the " + device + " alone", Check::Unit::fraction,
                     limit, by_rate};
    };
    return {{{"networks/time",
              "Predicted. Mean error in the time of three networks on an RK3399's A53s, A72s and Mali, at every clock, "
              "from their ONNX files. The board is fitted to the other two",
              Check::Unit::fraction, limit, by_rate},
             on_one("a53", "A53s"),
             on_one("a72", "A72s"),
             on_one("mali", "Mali"),
             {"networks/energy", "Predicted. The same for the board's energy, on all three", Check::Unit::fraction,
              limit, "multiply-adds times the other networks' energy for one at that clock"},
             {"networks/mixed",
              "Predicted. Mean error in the time of runs in which each block of layers has its own device and clock. A "
              "network is fitted to its whole runs on single devices, and the hand-overs to the other two",
              Check::Unit::fraction, 0.08,
              "each block's multiply-adds over the network's measured rate, with the same hand-overs"}},
            {load_data_set(data_sets::rk3399_networks)},
            left_out_figures};
}

}  // namespace soctwin::rk3399
