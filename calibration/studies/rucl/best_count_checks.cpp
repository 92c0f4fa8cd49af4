#include <fmt/core.h>

#include <cmath>

#include "calibration/compare/mean_size.hpp"
#include "calibration/studies/boards.hpp"
#include "calibration/studies/rucl/checks.hpp"
#include "calibration/studies/study_file.hpp"
#include "common/text/strings.hpp"
#include "sim/runtime/estimate.hpp"

namespace soctwin::rucl {
namespace {

/// The paper doubles L, the number of threads, from 1 up to this.
constexpr std::uint64_t most_threads = 128;

std::uint64_t best_count(Scenario scenario) {
    std::pair<Seconds, std::uint64_t> best{longest_time_limit, 0};
    for (std::uint64_t count = 1; count <= most_threads; count *= 2) {
        scenario.threads = {ThreadMapping::Method::in_the_loop, count};
        best = std::min(best,
                        {estimate(Program{scenario}, all_on(scenario.devices.front(), scenario.platform)).time, count});
    }
    return best.second;
}

std::vector<Figure> best_count_figures(const Subject& subject) {
    const Platform board = subject.platform(boards::raspberry_pi);
    const auto cores = static_cast<double>(board.devices[board.processors.front()].cores);
    const StudyFile file{"rucl", {"best_threads"}};
    std::vector<double> twin;
    std::vector<double> one_a_core;
    std::vector<std::string> notes;
    for (const yaml::Value& program : file.at("best_threads").entries()) {
        const auto measured = static_cast<double>(program.whole(1, most_threads));
        const auto chosen =
            static_cast<double>(best_count(default_scenario(board, load_workload("rucl/" + program.key()))));
        twin.push_back(std::log(chosen / measured));
        one_a_core.push_back(std::log(cores / measured));
        notes.push_back(fmt::format("{} {:g} ({:g})", program.key(), chosen, measured));
    }
    return {{std::expm1(mean_size(twin)), std::expm1(mean_size(one_a_core)), "chosen (measured): " + join(notes)}};
}

}  // namespace

CheckGroup best_count_checks() {
    return {{{"threads/rucl-best-count",
              "Predicted. How far the fastest number of threads on the Pi's twin lies from the RuCL paper's: the "
              "geometric mean, over three programs, of how much the larger exceeds the smaller",
              Check::Unit::fraction, std::nullopt, "one thread for each core"}},
            {},
            best_count_figures};
}

}  // namespace soctwin::rucl
