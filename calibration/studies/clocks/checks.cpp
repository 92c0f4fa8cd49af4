#include "calibration/studies/clocks/checks.hpp"

#include <fmt/core.h>

#include "calibration/compare/table_runs.hpp"
#include "calibration/fit/workload_fit.hpp"
#include "calibration/studies/boards.hpp"
#include "calibration/studies/clocks/jetson_fits.hpp"
#include "calibration/studies/data_sets.hpp"
#include "common/text/strings.hpp"

namespace soctwin::clocks {
namespace {

constexpr double time_limit = 0.05;
constexpr const char* protocol = " at the other clocks of the grid, with a workload that is inferred from its corners";
constexpr const char* formula_protocol =
    "the best of a sum, a cube-root mean and a mean of a fitted power, of terms a / f and a constant, through the same "
    "corners";

/// The baseline: (sum of (a / f)^p)^(1/p) with a constant. With one clock the constant is a term of that sum.
/// Without a given p it is fitted too, from 3 and with the twin's prior.
class ClockFormula {
public:
    ClockFormula(const std::vector<TableRow>& corners, std::optional<double> power) : power_{power.value_or(3)} {
        const TableRow& fastest = *std::min_element(corners.begin(), corners.end(),
                                                    [](const auto& a, const auto& b) { return a.time < b.time; });
        std::vector<Unknown> unknowns;
        for (const auto& clock : fastest.frequency_mhz)
            unknowns.push_back({std::log(clock.second * fastest.time.value() / 2)});
        unknowns.push_back({std::log(fastest.time.value() / 2)});
        const bool fits_power = !power && fastest.frequency_mhz.size() > 1;
        if (fits_power) unknowns.push_back(unknown_log_overlap);
        const auto adopt = [&](const std::vector<double>& logs) {
            logs_ = logs;
            if (!fits_power) return;
            power_ = 3 * std::exp(logs_.back());
            logs_.pop_back();
        };
        const auto residuals = [&](const std::vector<double>& logs, std::vector<double>& out) {
            adopt(logs);
            out.clear();
            for (const TableRow& row : corners) out.push_back(std::log(time_of(row) / row.time) / run_time_noise);
        };
        adopt(least_squares(unknowns, corners.size(), residuals).values);
    }

    Seconds time_of(const TableRow& row) const {
        const double constant_s = std::exp(logs_.back());
        const bool is_a_term = row.frequency_mhz.size() == 1;
        double sum = is_a_term ? std::pow(constant_s, power_) : 0;
        auto log = logs_.begin();
        for (const auto& clock : row.frequency_mhz) sum += std::pow(std::exp(*log++) / clock.second, power_);
        return Seconds{std::pow(sum, 1 / power_) + (is_a_term ? 0 : constant_s)};
    }

private:
    double power_;
    std::vector<double> logs_;
};

/// The baseline's power, which lies on straight lines between the corners.
Watts power_between(const std::vector<TableRow>& corners, const TableRow& row) {
    Watts power;
    for (const TableRow& corner : corners) {
        double weight = 1;
        for (const auto& [device, mhz] : corner.frequency_mhz) {
            double far_mhz = mhz;
            for (const TableRow& other : corners)
                far_mhz = other.frequency_mhz.at(device) != mhz ? other.frequency_mhz.at(device) : far_mhz;
            weight *= (row.frequency_mhz.at(device) - far_mhz) / (mhz - far_mhz);
        }
        power += weight * (corner.energy.value() / corner.time);
    }
    return power;
}

/// The errors of the twin and the formulas, program by program.
class GridErrors {
public:
    void add(const std::string& program, const std::vector<TableRow>& grid, const Platform& board) {
        const std::vector<TableRow> corners = corners_of(grid);
        const std::vector<TableRow> others = without_corners(grid);
        const TableComparison twin = compare_rows(others, inferred_twin(corners, board));
        const ClockFormula sum{corners, 1};
        const ClockFormula soft{corners, 3};
        const ClockFormula fitted{corners, std::nullopt};
        for (std::size_t i = 0; i < others.size(); ++i) {
            const TableRow& row = others[i];
            time_.push_back(twin.rows[i].time / row.time - 1);
            times_.points.push_back({program, row.time.value(), twin.rows[i].time.value()});
            sum_.push_back(sum.time_of(row) / row.time - 1);
            soft_.push_back(soft.time_of(row) / row.time - 1);
            fitted_.push_back(fitted.time_of(row) / row.time - 1);
            if (!row.energy) continue;
            energy_.push_back(twin.rows[i].energy / *row.energy - 1);
            energies_.points.push_back({program, row.energy->value(), twin.rows[i].energy.value()});
            formula_energy_.push_back(power_between(corners, row) * soft.time_of(row) / *row.energy - 1);
        }
        worst_ = std::max(worst_, {twin.time_error, program});
    }

    Figure time() const {
        return {mean_size(time_), std::min({mean_size(sum_), mean_size(soft_), mean_size(fitted_)}),
                fmt::format("the sum gives {:.1f} %; the twin's worst program is {}, with {:.1f} %",
                            100 * mean_size(sum_), worst_.second, 100 * worst_.first),
                times_};
    }
    Figure energy() const { return {mean_size(energy_), mean_size(formula_energy_), "", energies_}; }

private:
    std::vector<double> time_;
    std::vector<double> sum_;
    std::vector<double> soft_;
    std::vector<double> fitted_;
    std::vector<double> energy_;
    std::vector<double> formula_energy_;
    Predictions times_{"s", {}};
    Predictions energies_{"J", {}};
    std::pair<double, std::string> worst_;
};

Figure time_figure(const Grids& grids, const Platform& board) {
    GridErrors errors;
    for (const auto& [program, grid] : grids) errors.add(program, grid, board);
    return errors.time();
}

Figure contention_figure(const OrinContention& orin) {
    std::vector<double> twin;
    std::vector<double> unslowed;
    std::vector<std::string> notes;
    for (const OrinCoRun& run : orin.co_runs()) {
        twin.push_back(orin.predict(run, orin.fit(run.program).board) / run.row.time - 1);
        unslowed.push_back(orin.time_alone(run) / run.row.time - 1);
        notes.push_back(fmt::format("{} {:+.1f}", run.program, 100 * twin.back()));
    }
    return {mean_size(twin), mean_size(unslowed), "the errors in %: " + join(notes)};
}

Check time_check(const std::string& name, const std::string& programs) {
    return {name, "Predicted. Mean error in the time of " + programs + protocol, Check::Unit::fraction, time_limit,
            formula_protocol};
}

}  // namespace

CheckGroup xu3_task_checks() {
    return {{time_check("clocks/xu3-time", "one core's tasks on the A7 and the A15")},
            {load_data_set(data_sets::xu3_tasks)},
            [](const Subject& subject) {
                return std::vector{time_figure(read_xu3_tasks(*subject.data), subject.platform(boards::xu3_cooled))};
            }};
}

CheckGroup xavier_checks() {
    return {
        {time_check("clocks/xavier-time", "two training steps on a Jetson AGX Xavier"),
         {"clocks/xavier-energy",
          "Predicted. The same for their energy. The board's power constants are fitted to the other program",
          Check::Unit::fraction, 0.10, "the cube-root mean's time, and power on straight lines between the corners"}},
        {load_data_set(data_sets::xavier)},
        [](const Subject& subject) {
            const Grids grids = read_xavier(*subject.data);
            const Platform board = subject.platform(boards::xavier);
            GridErrors errors;
            for (const auto& [program, grid] : grids)
                errors.add(program, grid, fit_xavier_power(board, grids, program).board);
            return std::vector{errors.time(), errors.energy()};
        }};
}

CheckGroup orin_checks() {
    return {{time_check("clocks/orin-time", "three networks on a Jetson Orin Nano"),
             {"clocks/orin-co-run",
              "Predicted. Mean error in the GPU's time while CPU threads write to memory. A program is inferred from "
              "its runs "
              "alone, and the cost of a write is fitted to the other program's co-runs",
              Check::Unit::fraction, 0.08, "the measured time without them"}},
            {load_data_set(data_sets::orin_nano)},
            [](const Subject& subject) {
                const Platform board = subject.platform(boards::orin_nano);
                return std::vector{time_figure(read_orin(*subject.data), board),
                                   contention_figure(OrinContention{board, *subject.data})};
            }};
}

}  // namespace soctwin::clocks
