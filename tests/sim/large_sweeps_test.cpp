#include <numeric>

#include "sim/engine/simulate.hpp"
#include "sim/sweep/point_reader.hpp"
#include "sim/sweep/sweep_analysis.hpp"
#include "sim/sweep/workers.hpp"
#include "sim/uncertainty/random.hpp"
#include "tests/sim/scenarios.hpp"

namespace soctwin::test {
namespace {

SweepPlan plan_varying(const std::vector<std::string>& axes) {
    SweepOptions options;
    options.vary = axes;
    return {load_scenario_document("exynos5422", parse_overrides({"workload.sizes.n=256"})), {}, options};
}

TEST(LargeSweeps, APagedArrayKeepsMoreThanItHoldsInMemory) {
    constexpr std::size_t count = 400'000;
    PagedArray<std::uint64_t> paged;
    std::vector<std::uint64_t> plain(count);
    Random random{1, "places"};
    for (std::uint64_t value = 1; value < 20'000; ++value) {
        const std::size_t index = random.below(count);
        paged.set(index, plain[index] = value);
    }
    const auto faults = [&] {
        std::size_t found = 0;
        for (std::size_t index = 0; index < count; ++index) found += paged[index] != plain[index] ? 1U : 0U;
        return found;
    };
    // Workers read it while they share its file with us.
    std::string reported;
    run_in_workers({{true, true},
                    [&](std::size_t) { return std::to_string(faults()); },
                    nullptr,
                    [&](std::string_view line) { reported += line; }},
                   2);
    EXPECT_EQ(reported, "00");
    EXPECT_EQ(faults(), 0U);
}

TEST(LargeSweeps, AFrontFoundInPartsIsThatOfAllThePoints) {
    const SweepPlan plan = plan_varying({"split.big=0:1:0.0001"});
    Journal journal{plan.design().size()};
    std::vector<Score> scores;
    Random random{2, "scores"};
    for (std::size_t point = 0; point < plan.design().size(); ++point) {
        SweepRow row = failed_row(point, "ok", "");
        const double time_s = row.figures[SweepRow::time_s] = 1 + random.uniform();
        row.figures[SweepRow::energy_j] = 1 / time_s + random.uniform();
        journal.add(encode(row));
        scores.push_back(row.score());
    }
    std::vector<std::size_t> all(scores.size());
    std::iota(all.begin(), all.end(), 0);
    const PointGroup group = group_points(plan, journal, {}).at(0);
    EXPECT_EQ(group.front, pareto_front(scores, all));
    EXPECT_EQ(group.best(Objective::edp), cheapest(scores, all, Objective::edp));
}

TEST(LargeSweeps, APointIsTheSameWhicheverWasReadBeforeIt) {
    const SweepPlan plan = plan_varying({"platform.environment.ambient=20C,30C", "platform.devices.big.cores=2,0,4",
                                         "workload.iterations=1,2", "frequency.big=1GHz,2GHz"});
    PointReader reader{plan};
    Random random{3, "points"};
    const auto figures = [](const auto& read) {
        try {
            return figures_of(simulate(read()));
        } catch (const InputError&) {
            return std::vector<double>{};
        }
    };
    std::size_t valid = 0;
    for (std::size_t turn = 0, point = 0; turn < 80; ++turn, point += random.below(3)) {
        const std::vector<Level> levels = plan.design().levels(point % plan.design().size());
        const yaml::Node document = plan.document(levels);
        const std::vector<double> expected = figures([&] { return read_scenario(yaml::Value{document}); });
        ASSERT_EQ(figures([&] { return reader.read(levels); }), expected) << point;
        if (!expected.empty()) {
            const auto texts = [](const NumberFindings& findings) {
                std::string all;
                for (const Extrapolation& each : findings.platform.outside) all += each.text;
                return all;
            };
            ASSERT_EQ(texts(reader.findings()), texts(inspect_numbers(document)));
        }
        valid += expected.empty() ? 0U : 1U;
    }
    EXPECT_GT(valid, 30U);
    EXPECT_LT(valid, 80U);
}

}  // namespace
}  // namespace soctwin::test
