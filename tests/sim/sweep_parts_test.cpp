#include <csignal>
#include <numeric>
#include <set>

#include "sim/sweep/input_watch.hpp"
#include "sim/sweep/sweep.hpp"
#include "sim/sweep/sweep_analysis.hpp"
#include "sim/uncertainty/random.hpp"
#include "sim/uncertainty/trust.hpp"
#include "sim/uncertainty/uncertainty.hpp"
#include "tests/sim/scenarios.hpp"

namespace soctwin::test {
namespace {

using testing::ElementsAre;

std::vector<std::string> labels_of(const std::string& argument) {
    const Axis axis = parse_axis(argument, exynos());
    std::vector<std::string> labels(axis.size());
    for (std::size_t i = 0; i < labels.size(); ++i) labels[i] = axis.level(i).label;
    return labels;
}

yaml::Node synthetic_document(const Settings& settings) {
    return load_scenario_document(source_dir() / "tests/fixtures/synthetic-scenario.yaml", parse_overrides(settings));
}

TEST(SweepAxis, ReadsEachForm) {
    EXPECT_THAT(labels_of("split.big=0:0.3:0.1"), ElementsAre("0", "0.1", "0.2", "0.3"));
    EXPECT_THAT(labels_of("x=0.3:-0.1:-0.1"), ElementsAre("0.3", "0.2", "0.1", "0", "-0.1"));
    EXPECT_THAT(labels_of("frequency.big=800MHz:1.2GHz:200"), ElementsAre("800 MHz", "1000 MHz", "1200 MHz"));
    EXPECT_THAT(labels_of("frequency.gpu=0.4GHz:550MHz"), ElementsAre("420 MHz", "480 MHz", "543 MHz"));
    EXPECT_THAT(labels_of("ambient=20 C:31 C:5 K"), ElementsAre("20 C", "25 C", "30 C"));
    EXPECT_THAT(labels_of("devices=big+gpu, [little, big], gpu"), ElementsAre("big+gpu", "little+big", "gpu"));
    EXPECT_THAT(labels_of("workload.launches.0.local=[32,8],[16,16]"), ElementsAre("[32, 8]", "[16, 16]"));
    EXPECT_EQ(labels_of("devices=all").size(), 15U);
    EXPECT_EQ(parse_axis("frequency.big=900MHz,1.5GHz", exynos()).level(1).number, 1500);
}

TEST(SweepDesign, ALatinHypercubeVisitsEachStratumOnceAndFollowsItsSeed) {
    const auto sample = [](std::uint64_t seed) {
        const Design design{
            {parse_axis("a=0:50", exynos()), parse_axis("b=0:50", exynos()), parse_axis("c=x,y", exynos())}, 50, seed};
        std::vector<std::vector<int>> columns(3);
        for (std::size_t point = 0; point < design.size(); ++point) {
            const std::vector<Level> levels = design.levels(point);
            for (const std::size_t axis : {0U, 1U}) columns[axis].push_back(static_cast<int>(*levels[axis].number));
            columns[2].push_back(levels[2].label == "x" ? 1 : 0);
        }
        return columns;
    };
    const auto columns = sample(7);
    std::vector<int> strata(50);
    std::iota(strata.begin(), strata.end(), 0);
    EXPECT_THAT(columns[0], testing::UnorderedElementsAreArray(strata));
    EXPECT_THAT(columns[1], testing::UnorderedElementsAreArray(strata));
    EXPECT_NE(columns[0], columns[1]);
    EXPECT_EQ(std::accumulate(columns[2].begin(), columns[2].end(), 0), 25);
    EXPECT_EQ(sample(7), columns);
    EXPECT_NE(sample(8), columns);
}

TEST(SweepAnalysis, TheFrontIsWhatNoPointDominates) {
    Random random{1, "front"};
    std::vector<Score> scores(300);
    for (std::size_t i = 10; i < scores.size(); ++i) {
        const auto time_s = static_cast<double>(random.below(20));
        scores[i] = {time_s, 20 - time_s + static_cast<double>(random.below(12))};
    }
    std::vector<std::size_t> all(scores.size());
    std::iota(all.begin(), all.end(), 0U);
    std::vector<std::size_t> undominated;
    std::copy_if(all.begin(), all.end(), std::back_inserter(undominated), [&](std::size_t i) {
        return scores[i].is_ok() && std::none_of(scores.begin(), scores.end(), [&](const Score& other) {
                   const Score& own = scores[i];
                   return other.time_s <= own.time_s && other.energy_j <= own.energy_j &&
                          other.time_s + other.energy_j < own.time_s + own.energy_j;
               });
    });
    EXPECT_THAT(pareto_front(scores, all), testing::UnorderedElementsAreArray(undominated));
}

TEST(SweepAnalysis, AnUnknownEnergyIsOnTheFrontOnlyIfItIsFastest) {
    const std::vector<Score> scores{{3, NAN}, {2, 5}, {1, NAN}, {4, 4}, {2, NAN}};
    EXPECT_THAT(pareto_front(scores, {0, 1, 2, 3, 4}), ElementsAre(2, 1, 3));
}

TEST(SweepJournal, TakesNoRowFromAnEditedFile) {
    const Scratch scratch;
    const std::string name = "a \"b\"\n%0A\x1e";
    const std::string path = scratch.write(name, "one");
    InputWatch inputs;
    const auto row = [&](std::size_t point) {
        note_input(path);
        return encode(failed_row(point, "failed", "")) + inputs.take_notes();
    };
    const auto resume = [&] { return Journal{scratch.path("j"), 4, 9, true}.finished(); };
    {
        Journal journal{scratch.path("j"), 4, 9, false};
        journal.add(row(0));
        scratch.write(name, "one");
        journal.add(row(1));
        scratch.write(name, "other");
        EXPECT_THROW(journal.add(row(2)), RunError);
    }
    EXPECT_THAT(input_error_of(resume), testing::HasSubstr("has changed"));
    scratch.write(name, "one");
    EXPECT_EQ(resume(), 2U);
}

TEST(SweepJournal, KeepsEveryWholeRowWhereverItIsCut) {
    const Scratch scratch;
    {
        Journal journal{scratch.path("j"), 4, 9, false};
        for (const std::size_t point : {2U, 0U, 3U}) journal.add(encode(failed_row(point, "failed", "a\tb\nc")));
    }
    const std::string whole = scratch.read("j");
    for (std::size_t length = 0; length <= whole.size(); ++length) {
        const std::string cut = whole.substr(0, length);
        scratch.write("cut", cut + std::string(length % 3, '\0'));
        const auto rows =
            static_cast<std::size_t>(std::max<std::ptrdiff_t>(std::count(cut.begin(), cut.end(), '\n') - 1, 0));
        Journal{scratch.path("cut"), 4, 9, true}.add(encode(failed_row(1, "failed", "late")));
        const Journal reopened{scratch.path("cut"), 4, 9, true};
        ASSERT_EQ(reopened.finished(), rows + 1) << length;
        ASSERT_EQ(reopened.row(1).texts[SweepRow::cause], "late");
    }
    std::string flipped = whole;
    flipped[flipped.find("\n2\t") + 1] = '1';
    EXPECT_THAT((Journal{scratch.write("flipped", flipped), 4, 9, true}.missing()),
                ElementsAre(false, true, true, false));
    EXPECT_THAT(input_error_of([&] { Journal{scratch.path("j"), 4, 8, true}; }), testing::HasSubstr("other axes"));
    EXPECT_EQ(scratch.read("j"), whole);
}

TEST(SweepWorkers, ACrashCostsOneTaskAndAKillStopsTheWork) {
    std::multiset<std::string> lines;
    int signal = SIGABRT;
    const Tasks tasks{
        std::vector<bool>(5, true),
        [&](std::size_t task) { return std::to_string(task == 2 ? std::raise(signal) : static_cast<int>(task)); },
        [](std::size_t task, const std::string& /*cause*/) { return "lost " + std::to_string(task); },
        [&](std::string_view line) { lines.emplace(line); }};
    run_in_workers(tasks, 2);
    EXPECT_THAT(lines, ElementsAre("0", "1", "3", "4", "lost 2"));
    signal = SIGKILL;
    EXPECT_THROW(run_in_workers(tasks, 2), RunError);
}

TEST(Uncertainty, IntervalsAreThoseOfTheStatedError) {
    // The energy is 0.25 J plus 1 J per nF, whose log-normal has these 5 % and 95 % points.
    const Spread spread = spread_of(
        draw_scores(synthetic_document({"platform.devices.cpu.power.capacitance={fitted: 1 nF, error: 100 pF}",
                                        "platform.thermal.sensors.die.period=1 s"}),
                    1000, 1));
    EXPECT_NEAR(spread.energy_j.low, 0.25 + 0.8445, 0.015);
    EXPECT_NEAR(spread.energy_j.high, 0.25 + 1.1724, 0.02);
    EXPECT_EQ(spread.time_s.low, spread.time_s.high);
}

TEST(Uncertainty, DrawsStayWithinANumbersOwnLimits) {
    const yaml::Node document =
        synthetic_document({"platform.devices.cpu.power.stalled_activity={fitted: 0.95, error: 0.3}",
                            "platform.devices.cpu.cores={fitted: 2, error: 0.3}"});
    EXPECT_EQ(spread_of(draw_scores(document, 50, 1)).unfinished, 0U);
}

TEST(Trust, NamesAssumedNumbersInUseAndWhatLeavesTheRange) {
    const auto trust_of = [](const std::string& change) {
        const yaml::Node document = synthetic_document(
            {"platform.devices.cpu.power={capacitance: {fitted: 1 nF}, base: {assumed: 0.5 W}}",
             "platform.devices.gpu.launch_latency={assumed: 1 ms}",
             "workload.corrections.default.cpu={fitted: {compute: 1}}",
             "platform.calibration.range={ambient: [10 C, 30 C], devices.cpu.cores: [1, 4]}", change});
        const Scenario scenario = read_scenario(yaml::Value{document});
        const Trust trust = assess_trust(document, scenario, simulate(scenario));
        EXPECT_THAT(trust.assumed, ElementsAre("platform.devices.cpu.power.base"));
        const std::vector<Leverage> leverage = rank_by_leverage(document, trust.assumed);
        EXPECT_GT(leverage.at(0).energy, 0);
        std::set<std::string> keys;
        for (const Extrapolation& extrapolation : trust.outside) keys.insert(extrapolation.key);
        return keys;
    };
    EXPECT_EQ(trust_of("ambient=30 C").count("ambient"), 0U);
    EXPECT_EQ(trust_of("ambient=31 C").count("ambient"), 1U);
    EXPECT_EQ(trust_of("platform.devices.cpu.cores=4").count("platform.devices.cpu.cores"), 0U);
    EXPECT_EQ(trust_of("platform.devices.cpu.cores=5").count("platform.devices.cpu.cores"), 1U);
}

}  // namespace
}  // namespace soctwin::test
