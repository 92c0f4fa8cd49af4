#include "calibration/validate/optimum_checks.hpp"

#include <fmt/core.h>

#include <numeric>

#include "calibration/published/prakash_tables.hpp"
#include "common/text/strings.hpp"
#include "sim/optimize/optimizer.hpp"

namespace soctwin {
namespace {

using optic::device_index;
using Unit = Check::Unit;

/// OPTiC's mean gain over the top clock with a split that ignores heat, from its Table IV.
constexpr double published_thermal_gain = 0.1368;
constexpr double constant_clock_mhz = 1700;

Choice best_of(const Scenario& scenario, Objective objective, const SearchSpace& space) {
    Choice best = optimize(scenario, {objective}, space).best;
    if (!best.score().is_ok()) throw RunError{scenario.workload.name + ": " + best.result.status.cause};
    return best;
}

double clock_mhz(const Platform& platform, const Choice& choice, std::size_t device) {
    const std::size_t clock = platform.devices[device].clock;
    return in_megahertz(platform.clocks[clock].points[choice.setting.points[clock]].frequency);
}

double mean_of_gains(const std::vector<double>& gains) {
    return std::accumulate(gains.begin(), gains.end(), 0.0) / static_cast<double>(gains.size());
}

/// The errors of the twin, of the simple baseline and of OPTiC's model in one quantity.
struct Misses {
    std::vector<double> twin;
    std::vector<double> simple;
    std::vector<double> optic;
    std::vector<std::string> pairs;

    void add(const std::string& kernel, double measured, std::array<double, 3> chosen, int decimals) {
        twin.push_back(chosen[0] - measured);
        simple.push_back(chosen[1] - measured);
        optic.push_back(chosen[2] - measured);
        pairs.push_back(fmt::format("{} {:.{}f} ({:.{}f})", kernel, chosen[0], decimals, measured, decimals));
    }

    Figure figure() const {
        return {
            mean_size(twin), mean_size(simple),
            fmt::format("OPTiC's own model misses by {:.3g}; chosen (measured): {}", mean_size(optic), join(pairs))};
    }
};

std::vector<Figure> compare_optima(const std::vector<optic::KernelTwin>& twins) {
    Misses shares;
    Misses clocks;
    for (const optic::KernelTwin& twin : twins) {
        const optic::Kernel& kernel = twin.kernel();
        const Scenario scenario = twin.scenario(kernel.co_runs[optic::top_clock].cpu_clock, std::nullopt);
        const std::size_t big = device_index(scenario.platform, "big");
        const Choice best = best_of(scenario, Objective::time, {scenario.devices});
        const optic::CoRun& measured = kernel.co_runs[optic::optimum];
        const optic::CoRun& theirs = kernel.co_runs[optic::optics_choice];
        const double by_speed = kernel.gpu_alone / (kernel.cpu_alone + kernel.gpu_alone);
        shares.add(kernel.name, measured.cpu_share, {best.setting.shares[big], by_speed, theirs.cpu_share}, 3);
        clocks.add(kernel.name, in_megahertz(measured.cpu_clock),
                   {clock_mhz(scenario.platform, best, big), constant_clock_mhz, in_megahertz(theirs.cpu_clock)}, 0);
    }
    return {shares.figure(), clocks.figure()};
}

Figure gain_figure(const std::vector<double>& gains, double published) {
    const double mean = mean_of_gains(gains);
    return {std::abs(mean - published), std::nullopt,
            fmt::format("the twin gains {:.1f} %, the paper {:.1f} %", 100 * mean, 100 * published)};
}

Figure thermal_gain(const Platform& board) {
    std::vector<double> gains;
    for (const optic::Kernel& kernel : optic::kernels()) {
        const optic::KernelTwin twin{kernel, board};
        const Hertz top = board.clocks[board.devices[device_index(board, "big")].clock].points.back().frequency;
        const Seconds blind = twin.time(top, kernel.gpu_alone / (kernel.cpu_alone + kernel.gpu_alone));
        const Scenario scenario = twin.scenario(top, std::nullopt);
        gains.push_back(1 - best_of(scenario, Objective::time, {scenario.devices}).result.time / blind);
    }
    return gain_figure(gains, published_thermal_gain);
}

/// Against the mean of the table's other rows, which is what one would guess without a model.
Figure table_figure(const std::vector<double>& chosen, double prakash::BestEd2::*column, int decimals) {
    double sum = 0;
    for (const prakash::BestEd2& row : prakash::best_ed2) sum += row.*column;
    Misses misses;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        const double published = prakash::best_ed2.at(i).*column;
        const double guess = (sum - published) / static_cast<double>(chosen.size() - 1);
        misses.add(prakash::best_ed2.at(i).name, published, {chosen[i], guess, published}, decimals);
    }
    return {mean_size(misses.twin), mean_size(misses.simple), "chosen (published): " + join(misses.pairs)};
}

std::vector<Figure> compare_gains(const Subject& subject) {
    const Platform board = subject.platform(prakash::board_name);
    const std::size_t little = device_index(board, "little");
    const std::size_t big = device_index(board, "big");
    const std::size_t gpu = device_index(board, "gpu");
    const std::vector<std::size_t> at_top = SearchSpace{{little, big, gpu}}.clocks(board);
    std::vector<double> shares;
    std::vector<double> clocks_mhz;
    std::vector<double> time_gains;
    std::vector<double> energy_gains;
    for (const prakash::BestEd2& row : prakash::best_ed2) {
        const Scenario scenario = default_scenario(board, load_workload(std::string{"polybench/"} + row.name));
        const auto fastest = [&](std::vector<std::size_t> devices) {
            return best_of(scenario, Objective::time, {std::move(devices), at_top}).result;
        };
        const Result together = fastest({little, big, gpu});
        const Choice best = best_of(scenario, Objective::ed2p, {{little, big, gpu}});
        shares.push_back(1 - best.setting.shares[gpu]);
        clocks_mhz.push_back(clock_mhz(board, best, big));
        time_gains.push_back(1 - together.time / std::min(fastest({little, big}).time, fastest({gpu}).time));
        energy_gains.push_back(1 - best.result.energy / together.energy);
    }
    return {table_figure(shares, &prakash::BestEd2::cpu_share, 2),
            table_figure(clocks_mhz, &prakash::BestEd2::big_mhz, 0), thermal_gain(subject.platform(optic::board_name)),
            gain_figure(time_gains, prakash::time_gain), gain_figure(energy_gains, prakash::energy_gain)};
}

}  // namespace

CheckGroup optimum_checks(std::shared_ptr<optic::HeldOutTwins> twins) {
    const std::string protocol =
        " that optimize chooses over the A15 and the GPU, against the 8 measured optima of "
        "OPTiC's Table V. Each kernel's twin is that of coexecution/time, fitted without its co-runs";
    return {{{"optimum/share", "Predicted. Mean error in the CPU share" + protocol, Unit::fraction, 0.018,
              "t_gpu / (t_cpu + t_gpu)"},
             {"optimum/clock", "Predicted. Mean error in the A15 clock" + protocol, Unit::megahertz, 100,
              "a constant 1700 MHz"}},
            {},
            [twins = std::move(twins)](const Subject& subject) { return compare_optima(twins->of(subject)); }};
}

CheckGroup gain_checks() {
    const std::string setting =
        " at the twin's best ED² over the A7, the A15 and the GPU, against Prakash's Table II. "
        "Nothing was fitted to that paper, whose problem and work-group sizes are not published";
    const std::string others = "the mean of the table's other 12 rows";
    return {
        {{"gains/ed2-share", "Predicted. Mean error in the CPU share" + setting, Unit::fraction, std::nullopt, others},
         {"gains/ed2-clock", "Predicted. Mean error in the A15 clock" + setting, Unit::megahertz, std::nullopt, others},
         {"gains/over-top-clock",
          "Fitted. Distance from OPTiC's 13.7 %: the optimum's mean gain over 2000 MHz with the share "
          "t_gpu / (t_cpu + t_gpu), on 12 kernels. The board's constants were fitted to 8 of them"},
         {"gains/over-one-device",
          "Predicted. Distance from Prakash's 19 %: the mean time that splitting saves over the better of both "
          "clusters and the GPU, at the top clocks"},
         {"gains/energy",
          "Predicted. Distance from Prakash's 36 %: the mean energy that the best ED² setting saves over that split"}},
        {},
        compare_gains};
}

}  // namespace soctwin
