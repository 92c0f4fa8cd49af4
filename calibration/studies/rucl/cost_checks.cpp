#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "calibration/fit/thread_fit.hpp"
#include "calibration/studies/rucl/checks.hpp"
#include "common/files/bundle.hpp"

namespace soctwin::rucl {
namespace {

/// The aim for every run, and the limit on the mean.
constexpr double wanted_error = 0.2;

std::vector<Figure> cost_figures(const Subject& /*subject*/) {
    const ThreadScore score = cross_validate_threads(read_thread_runs(bundle_root() / "results/thread-runs.json"));
    const auto is_smaller = [](double a, double b) { return std::abs(a) < std::abs(b); };
    const TimedThreads& worst = score.held_out.at(static_cast<std::size_t>(
        std::max_element(score.errors.begin(), score.errors.end(), is_smaller) - score.errors.begin()));
    const auto within = std::count_if(score.errors.begin(), score.errors.end(),
                                      [](double error) { return std::abs(error) <= wanted_error; });
    return {{mean_size(score.errors), mean_size(score.baseline_errors),
             fmt::format("{} of {} runs are within 20 %", within, score.errors.size())},
            {largest_size(score.errors), largest_size(score.baseline_errors),
             fmt::format("{}, {}, L = {}", worst.program, name_of(worst.mapping.method), worst.mapping.threads)}};
}

}  // namespace

CheckGroup thread_cost_checks() {
    const std::string protocol =
        " error in the times of results/thread-runs.json at L = 2, 8, 32, 128 and all-at-a-time, fitted on L = 1, 4, "
        "16, 64";
    const std::string baseline = "the time per item at the fitted L below";
    return {
        {{"threads/other-counts", "Predicted. Mean" + protocol, Check::Unit::fraction, wanted_error, baseline},
         {"threads/other-counts-worst", "Predicted. Largest" + protocol + ". The aim of 20 % for every run is not met",
          Check::Unit::fraction, std::nullopt, baseline}},
        {},
        cost_figures};
}

}  // namespace soctwin::rucl
