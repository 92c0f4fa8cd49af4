#include <fmt/core.h>

#include "calibration/fit/thread_fit.hpp"
#include "calibration/validate/pi_heat.hpp"
#include "calibration/validate/policy_checks.hpp"
#include "common/files/bundle.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "sim/runtime/estimate.hpp"

namespace soctwin {
namespace {

using Method = ThreadMapping::Method;

/// From T. Miyazaki et al., "Evaluation of the RuCL Framework on Raspberry Pi".
struct RuclProgram {
    const char* name;
    /// The paper's fastest L, which is in-the-loop for all three.
    int best_count;
    bool runs_all_at_a_time;
};

constexpr RuclProgram rucl_programs[] = {
    {"monte-carlo", 128, true}, {"black-scholes", 4, false}, {"linear-search", 16, false}};

/// Absent if the twin refuses the mapping.
std::optional<Seconds> time_with(Scenario scenario, ThreadMapping mapping) {
    scenario.threads = mapping;
    try {
        return estimate(Program{scenario}, {1}).time;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::vector<Figure> compute_ranking(const Subject& subject) {
    const Platform board = subject.platform(pi::board_name);
    double findings = 0;
    double contradicted = 0;
    const auto expect = [&](bool holds) {
        ++findings;
        contradicted += holds ? 0 : 1;
    };
    std::vector<std::string> notes;
    for (const RuclProgram& program : rucl_programs) {
        const Scenario scenario = default_scenario(board, load_workload(std::string{"rucl/"} + program.name));
        std::map<Seconds, std::uint64_t> looped;
        Seconds best_batched = longest_time_limit;
        // With L = N the three methods are one.
        for (std::uint64_t count = 1; count <= 128 && count < scenario.workload.launches.front().range.items();
             count *= 2) {
            const Seconds in_loop = time_with(scenario, {Method::in_the_loop, count}).value_or(longest_time_limit);
            const Seconds batched = time_with(scenario, {Method::little_by_little, count}).value_or(longest_time_limit);
            expect(in_loop < batched);
            looped[in_loop] = count;
            best_batched = std::min(best_batched, batched);
        }
        const auto [best, best_count] = *looped.begin();
        const auto all_at_once = time_with(scenario, {Method::all_at_a_time});
        expect(all_at_once.has_value() == program.runs_all_at_a_time);
        expect(best < std::min(best_batched, all_at_once.value_or(best_batched)));
        notes.push_back(
            fmt::format("{}: in-the-loop {} at L = {} (the paper's best L: {}), little-by-little {}, all-at-a-time {}",
                        program.name, to_text(best, 3), best_count, program.best_count, to_text(best_batched, 3),
                        all_at_once ? to_text(*all_at_once, 3) : "refused"));
    }
    return {{contradicted / findings, {}, join(notes, "; ")}};
}

std::vector<Figure> compute_costs(const Subject& /*subject*/) {
    const ThreadScore score = cross_validate_threads(read_thread_runs(bundle_root() / "results/thread-runs.json"));
    const auto is_smaller = [](double a, double b) { return std::abs(a) < std::abs(b); };
    const TimedThreads& worst = score.held_out.at(static_cast<std::size_t>(
        std::max_element(score.errors.begin(), score.errors.end(), is_smaller) - score.errors.begin()));
    const auto within =
        std::count_if(score.errors.begin(), score.errors.end(), [](double error) { return std::abs(error) <= 0.2; });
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
    return {{{"threads/other-counts", "Predicted. Mean" + protocol, Check::Unit::fraction, 0.2, baseline},
             {"threads/other-counts-worst",
              "Predicted. Largest" + protocol + ". The aim of 20 % for every run is not met",
              Check::Unit::fraction,
              {},
              baseline}},
            {},
            compute_costs};
}

CheckGroup thread_ranking_checks() {
    return {{{"threads/rucl-ranking",
              "Not fitted. The share of the RuCL paper's orderings that the Pi's twin contradicts: in-the-loop beats "
              "little-by-little at "
              "each L and is fastest, and all-at-a-time runs only Monte Carlo",
              Check::Unit::fraction, 0.0}},
            {},
            compute_ranking};
}

}  // namespace soctwin
