#include "calibration/studies/prakash/checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "calibration/compare/signals.hpp"
#include "calibration/studies/best_setting.hpp"
#include "calibration/studies/boards.hpp"
#include "calibration/studies/optic/kernel_twin.hpp"
#include "calibration/studies/study_file.hpp"
#include "common/text/strings.hpp"

namespace soctwin::prakash {
namespace {

/// A row of Table II.
struct BestEd2 {
    std::string name;
    double big_mhz = 0;
    /// Of both clusters together.
    double cpu_share = 0;
};

/// configs/studies/prakash.yaml describes the fields.
struct Study {
    std::vector<BestEd2> best_ed2;
    /// The A15's clocks that the paper chose among.
    std::vector<Hertz> big_clocks;
    double time_gain = 0;
    double energy_gain = 0;
};

Study load_study() {
    const StudyFile file{"prakash", {"best_ed2", "big_clocks", "time_gain", "energy_gain"}};
    Study study;
    for (const yaml::Value& row : file.at("best_ed2").entries()) {
        const yaml::Fields fields = row.fields({"big_clock", "cpu_share"});
        const auto clock = fields.required("big_clock").quantity<Hertz>(yaml::positive);
        study.best_ed2.push_back({row.key(), in_megahertz(clock), fields.required("cpu_share").fraction()});
    }
    for (const yaml::Value& clock : file.at("big_clocks").items())
        study.big_clocks.push_back(clock.quantity<Hertz>(yaml::positive));
    study.time_gain = file.at("time_gain").fraction();
    study.energy_gain = file.at("energy_gain").fraction();
    return study;
}

Figure gain_figure(const std::vector<double>& gains, double published) {
    const double mean = mean_of(gains);
    Figure figure{std::abs(mean - published)};
    figure.note = fmt::format("the twin gains {:.1f} %, the paper {:.1f} %", 100 * mean, 100 * published);
    return figure;
}

/// What allowing for heat gains on OPTiC's board.
Figure gain_over_top_clock(const Subject& subject) {
    const optic::Study study = optic::load_study();
    const Platform board = subject.platform(boards::xu3_fanless);
    std::vector<double> gains;
    for (const optic::Kernel& kernel : study.kernels) {
        const optic::KernelTwin twin{kernel, board};
        const Seconds ignoring_heat = twin.time(twin.top_cpu_clock(), kernel.share_by_speed());
        const Scenario scenario = twin.scenario(twin.top_cpu_clock(), std::nullopt);
        gains.push_back(1 - best_setting(scenario, Objective::time, {scenario.devices}).result.time_s /
                                ignoring_heat.value());
    }
    return gain_figure(gains, study.gain_over_top_clock);
}

/// The baseline is the mean of the table's other rows, which is what one would guess without a model.
Figure table_figure(const std::vector<BestEd2>& table, double BestEd2::*column, const std::vector<double>& chosen,
                    int decimals) {
    double sum = 0;
    for (const BestEd2& row : table) sum += row.*column;
    std::vector<double> errors;
    std::vector<double> baseline_errors;
    std::vector<std::string> notes;
    for (std::size_t i = 0; i < table.size(); ++i) {
        const double published = table[i].*column;
        const double mean_of_others = (sum - published) / static_cast<double>(table.size() - 1);
        errors.push_back(chosen[i] - published);
        baseline_errors.push_back(mean_of_others - published);
        notes.push_back(fmt::format("{} {:.{}f} ({:.{}f})", table[i].name, chosen[i], decimals, published, decimals));
    }
    return {mean_size(errors), mean_size(baseline_errors), "chosen (published): " + join(notes)};
}

Platform with_clocks(Platform board, DeviceId device, const std::vector<Hertz>& clocks) {
    std::vector<OperatingPoint>& points = board.clocks[board.devices[device].clock].points;
    const auto is_untried = [&](const OperatingPoint& point) {
        return std::count(clocks.begin(), clocks.end(), point.frequency) == 0;
    };
    points.erase(std::remove_if(points.begin(), points.end(), is_untried), points.end());
    return board;
}

std::vector<Figure> compute(const Subject& subject) {
    const Study study = load_study();
    const Platform board = subject.platform(boards::xu3_cooled);
    const DeviceId little = device_named(board, "little");
    const DeviceId big = device_named(board, "big");
    const DeviceId gpu = device_named(board, "gpu");
    const std::vector<ClockId> held_at_top = SearchSpace{{little, big, gpu}}.clocks(board);
    const Platform as_in_paper = with_clocks(board, big, study.big_clocks);
    std::vector<double> shares;
    std::vector<double> any_clocks_mhz;
    std::vector<double> clocks_mhz;
    std::vector<double> time_gains;
    std::vector<double> energy_gains;
    for (const BestEd2& row : study.best_ed2) {
        const Scenario scenario = default_scenario(as_in_paper, load_workload("polybench/" + row.name));
        const auto fastest = [&](std::vector<DeviceId> devices) {
            return best_setting(scenario, Objective::time, {std::move(devices), held_at_top}).result;
        };
        const Result together = fastest({little, big, gpu});
        const Choice best = best_setting(scenario, Objective::ed2p, {{little, big, gpu}});
        shares.push_back(1 - best.setting.shares[gpu]);
        clocks_mhz.push_back(chosen_clock_mhz(as_in_paper, best, big));
        const Choice best_of_all =
            best_setting(default_scenario(board, scenario.workload), Objective::ed2p, {{little, big, gpu}});
        any_clocks_mhz.push_back(chosen_clock_mhz(board, best_of_all, big));
        time_gains.push_back(1 - together.time_s / std::min(fastest({little, big}).time_s, fastest({gpu}).time_s));
        energy_gains.push_back(1 - best.result.energy_j / together.energy_j);
    }
    return {table_figure(study.best_ed2, &BestEd2::cpu_share, shares, /*decimals=*/2),
            table_figure(study.best_ed2, &BestEd2::big_mhz, clocks_mhz, /*decimals=*/0),
            table_figure(study.best_ed2, &BestEd2::big_mhz, any_clocks_mhz, /*decimals=*/0),
            gain_over_top_clock(subject),
            gain_figure(time_gains, study.time_gain),
            gain_figure(energy_gains, study.energy_gain)};
}

}  // namespace

CheckGroup gain_checks() {
    using Unit = Check::Unit;
    const std::string setting =
        " at the twin's best ED² over the A7, the A15 and the GPU, against Prakash's Table II. "
        "Nothing was fitted to that paper, whose problem and work-group sizes are not published";
    const std::string others = "the mean of the table's other 12 rows";
    return {
        {{"gains/ed2-share", "Predicted. Mean error in the CPU share" + setting, Unit::fraction, std::nullopt, others},
         {"gains/ed2-clock", "Predicted. Mean error in the A15 clock, of the seven that the paper tried," + setting,
          Unit::megahertz, 287, others},
         {"gains/ed2-any-clock", "Predicted. The same if the twin may choose any of the A15's clocks", Unit::megahertz,
          std::nullopt, others},
         {"gains/over-top-clock",
          "Fitted. Distance from OPTiC's 13.7 %: the optimum's mean gain over 2000 MHz with the share "
          "t_gpu / (t_cpu + t_gpu), on 12 kernels. The board's constants were fitted to 8 of them"},
         {"gains/over-one-device",
          "Predicted. Distance from Prakash's 19 %: the mean time that splitting saves over the better of both "
          "clusters and the GPU, at the top clocks"},
         {"gains/energy",
          "Predicted. Distance from Prakash's 36 %: the mean energy that the best ED² setting saves over that split"}},
        {},
        compute};
}

}  // namespace soctwin::prakash
