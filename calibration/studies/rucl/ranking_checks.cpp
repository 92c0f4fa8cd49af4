#include <fmt/core.h>

#include <map>

#include "calibration/studies/boards.hpp"
#include "calibration/studies/rucl/checks.hpp"
#include "calibration/studies/study_file.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "sim/runtime/estimate.hpp"

namespace soctwin::rucl {
namespace {

using Method = ThreadMapping::Method;

/// The paper doubles L, the number of threads, from 1 up to this.
constexpr std::uint64_t most_threads = 128;

/// What the paper found for one program.
struct Finding {
    std::string name;
    std::uint64_t best_threads = 0;
    bool runs_all_at_a_time = false;
};

std::vector<Finding> load_findings() {
    const StudyFile file{"rucl", {"programs"}};
    std::vector<Finding> findings;
    for (const yaml::Value& program : file.at("programs").entries()) {
        const yaml::Fields fields = program.fields({"best_threads", "runs_all_at_a_time"});
        findings.push_back({program.key(), fields.required("best_threads").whole(1, most_threads),
                            fields.required("runs_all_at_a_time").boolean()});
    }
    return findings;
}

/// Absent if the twin refuses the mapping.
std::optional<Seconds> time_with(Scenario scenario, ThreadMapping mapping) {
    scenario.threads = mapping;
    try {
        return estimate(Program{scenario}, all_on(scenario.devices.front(), scenario.platform)).time;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::vector<Figure> compute(const Subject& subject) {
    const Platform board = subject.platform(boards::raspberry_pi);
    double orderings = 0;
    double contradicted = 0;
    const auto expect = [&](bool holds) {
        ++orderings;
        contradicted += holds ? 0 : 1;
    };
    std::vector<std::string> notes;
    for (const Finding& program : load_findings()) {
        const Scenario scenario = default_scenario(board, load_workload("rucl/" + program.name));
        std::map<Seconds, std::uint64_t> count_by_time;
        Seconds best_batched = longest_time_limit;
        // With L = N the three methods are one.
        for (std::uint64_t count = 1; count <= most_threads && count < scenario.workload.launches.front().range.items();
             count *= 2) {
            const Seconds in_loop = time_with(scenario, {Method::in_the_loop, count}).value_or(longest_time_limit);
            const Seconds batched = time_with(scenario, {Method::little_by_little, count}).value_or(longest_time_limit);
            expect(in_loop < batched);
            count_by_time[in_loop] = count;
            best_batched = std::min(best_batched, batched);
        }
        const auto [best, best_count] = *count_by_time.begin();
        const auto all_at_once = time_with(scenario, {Method::all_at_a_time});
        expect(all_at_once.has_value() == program.runs_all_at_a_time);
        expect(best < std::min(best_batched, all_at_once.value_or(best_batched)));
        notes.push_back(
            fmt::format("{}: in-the-loop {} at L = {} (the paper's best L: {}), little-by-little {}, all-at-a-time {}",
                        program.name, to_text(best, 3), best_count, program.best_threads, to_text(best_batched, 3),
                        all_at_once ? to_text(*all_at_once, 3) : "refused"));
    }
    return {{contradicted / orderings, {}, join(notes, "; ")}};
}

}  // namespace

CheckGroup thread_ranking_checks() {
    return {{{"threads/rucl-ranking",
              "Not fitted. The share of the RuCL paper's orderings that the Pi's twin contradicts: in-the-loop beats "
              "little-by-little at each L and is fastest, and all-at-a-time runs only Monte Carlo",
              Check::Unit::fraction, 0.0}},
            {},
            compute};
}

}  // namespace soctwin::rucl
