#include "calibration/fit/counter_fit.hpp"

#include <cmath>
#include <random>

#include "calibration/fit/counter_regression.hpp"
#include "calibration/studies/powmon/counter_model.hpp"
#include "common/files/text_file.hpp"
#include "tests/calibration/logs/log_fixture.hpp"

namespace soctwin::test {
namespace {

using testing::HasSubstr;

/// Synthetic runs with 0.5 % of noise. Of the events only "e1" and "e3" cost anything.
RunTable synthetic_runs(std::size_t events, int workloads = 20, unsigned seed = 1) {
    std::mt19937 random{seed};
    std::uniform_real_distribution<double> share{0.05, 1};
    std::normal_distribution<double> noise{1, 0.005};
    RunTable table{"synthetic.csv", "big", {"cycles"}, {}, {}};
    for (std::size_t i = 1; i <= events; ++i) table.counters.push_back("e" + std::to_string(i));
    for (int workload = 0; workload < workloads; ++workload) {
        std::vector<double> per_cycle{1};
        for (std::size_t i = 0; i < events; ++i) per_cycle.push_back(share(random));
        for (int step = 0; step < 12; ++step) {
            const double hertz = 4e8 + 1.2e8 * step;
            const double volts = 0.9 + 0.03 * step;
            const double celsius = 35 + 50 * share(random);
            const double cycles_per_s = 4 * hertz * share(random);
            std::vector<double> rates_per_s = per_cycle;
            for (double& rate : rates_per_s) rate *= cycles_per_s;
            const double watts =
                volts * volts *
                    (150e-12 * hertz + 100e-12 * cycles_per_s + 400e-12 * rates_per_s[1] + 60e-12 * rates_per_s[3]) +
                0.3 * std::pow(volts, 3) * std::exp2((celsius - 60) / 20);
            table.runs.push_back({"w" + std::to_string(workload),
                                  Watts{watts * noise(random)},
                                  Volts{volts},
                                  Hertz{hertz},
                                  Celsius{celsius},
                                  {},
                                  rates_per_s});
        }
    }
    return table;
}

std::vector<std::string> events_of(const CounterModel& model) {
    std::vector<std::string> events;
    for (const CounterTerm& term : model.terms) events.push_back(term.event);
    return events;
}

TEST(CounterFit, RecoversASyntheticModelDespiteDropOuts) {
    RunTable table = synthetic_runs(5);
    for (const std::size_t faulty : {7U, 100U, 201U}) table.runs[faulty].power *= 0.02;
    const CounterModel model = CounterRegression{table}.model({0, 1, 3});
    EXPECT_NEAR(model.clock.value().value(), 150e-12, 15e-12);
    EXPECT_NEAR(model.leakage.value(), 0.3, 0.015);
    EXPECT_NEAR(model.leakage_voltage_exponent, 3, 0.3);
    EXPECT_NEAR(model.leakage_doubling.value().value(), 20, 1);
    EXPECT_NEAR(model.terms.at(1).capacitance.value(), 400e-12, 20e-12);
    EXPECT_LT(score_counters(model, table, synthetic_runs(5, 10, 2)).mape, 0.006);
}

TEST(CounterFit, TakesTheFewestCountersThatMeetTheError) {
    const RunTable table = synthetic_runs(5);
    EXPECT_THAT(events_of(fit_counters(table, 0.01).model), testing::ElementsAre("cycles", "e1", "e3"));
    EXPECT_EQ(fit_counters(table, 0.05).model.terms.size(), 2U);
    EXPECT_THAT(events_of(fit_counters(table, 0.3).model), testing::ElementsAre("e1"));
    EXPECT_GT(fit_counters(table, 0.001).selection_error, 0.001);
}

TEST(CounterFit, FindsThemAmongTooManyToTryEverySet) {
    EXPECT_THAT(events_of(fit_counters(synthetic_runs(24, 40), 0.01).model),
                testing::ElementsAre("cycles", "e1", "e3"));
}

TEST(CounterFit, CrossValidationSeesThroughCountersThatOnlyNameTheWorkload) {
    RunTable table = synthetic_runs(8, 10);
    for (std::size_t i = 0; i < table.runs.size(); ++i) {
        const std::size_t workload = i / 12;
        table.runs[i].power *= 1 + 0.2 * std::sin(static_cast<double>(workload * workload));
    }
    const CounterModel every_counter = CounterRegression{table}.model({0, 1, 2, 3, 4, 5, 6, 7, 8});
    EXPECT_LT(score_counters(every_counter, table, table).mape, 0.06);
    EXPECT_GT(cross_validate_counters(table).mape, 0.1);
}

TEST(CounterFit, MarksWhatTheDataCannotTellAsAssumed) {
    RunTable table = synthetic_runs(3);
    for (RunMeans& run : table.runs) run.temperature = Celsius{50};
    const CounterFit fit = fit_counters(table);
    EXPECT_THAT(counter_model_yaml(fit.model, fit.origin),
                testing::AllOf(HasSubstr("doubling: {assumed:"), HasSubstr("voltage_exponent: {fitted:")));
}

TEST(CounterFit, RefusesTablesThatCannotBeCrossValidatedOrScored) {
    EXPECT_THAT(input_error_of([] { fit_counters(synthetic_runs(3, 4)); }), HasSubstr("there are 4 workloads"));
    EXPECT_THAT(input_error_of([] { fit_counters(synthetic_runs(most_counters, 5)); }), HasSubstr("the limits are"));
    const RunTable table = synthetic_runs(3);
    RunTable other = table;
    other.counters[1] = "x";
    EXPECT_THAT(input_error_of([&] { score_counters(fit_counters(table).model, table, other); }),
                HasSubstr("needs the counter 'e1'"));
}

TEST(RunTable, SumsCoresAndLeavesOutFaultyRows) {
    const Scratch scratch;
    const RunTable table = read_run_table(
        scratch.write("t.csv",
                      "benchmark,big_power_mw,big0_temp_c,big1_temp_c,big0_cycles_per_s,big1_cycles_per_s,l2 refills\n"
                      "a,1500,50,52,100,200,7\nb,0,50,52,100,200,7\nc,1500,228,52,100,200,7\nd,1500,50,52,,200,7\n"));
    EXPECT_THAT(table.counters, testing::ElementsAre("cycles", "l2_refills"));
    ASSERT_EQ(table.runs.size(), 1U);
    EXPECT_EQ(table.runs[0].workload, "a");
    EXPECT_EQ(table.runs[0].power, Watts{1.5});
    EXPECT_EQ(table.runs[0].temperature, Celsius{51});
    EXPECT_FALSE(table.runs[0].voltage);
    EXPECT_THAT(table.runs[0].rates_per_s, are_near({300, 7}));
    EXPECT_THAT(table.notes.warnings, has_one_with("such rows left out: 3"));
}

TEST(CounterModel, PredictsFromATraceAsWorkedOutByHand) {
    const Scratch scratch;
    const CounterModel model = load_counter_model(scratch.write(
        "m.yaml",
        "device: big\nclock: 100 pF\nleakage: {power: 0.1 W, voltage_exponent: 1, doubling: 10 K}\n"
        "counters: {cycles: {capacitance: 50 pF}, 0x1b: {capacitance: 200 pF, slope: -100 pF, most_per_cycle: 1}}"));
    using Kind = ChannelKind;
    Trace trace{{},
                {{Kind::counter, "big0.cycles", {1, 2}, {1e9, 1e9}},
                 {Kind::counter, "big1.cycles", {1, 2}, {1e9, 0}},
                 {Kind::counter, "little0.cycles", {1, 2}, {9e9, 9e9}},
                 {Kind::counter, "big0.0x1b", {1, 2}, {1e9, 3e9}},
                 {Kind::frequency, "big", {0}, {1000}},
                 {Kind::temperature, "big0", {0}, {65}},
                 {Kind::temperature, "big1", {0}, {75}}},
                {}};
    EXPECT_THAT(missing_inputs(model, trace), testing::ElementsAre("voltage of big"));
    EXPECT_THAT(input_error_of([&] { predict_rail_power(model, trace); }), HasSubstr("voltage of big"));
    trace.channels.push_back({Kind::voltage, "big", {0}, {2}});
    // The second sample has 3 events to a cycle, which count as the 1 that the model knows.
    EXPECT_THAT(predict_rail_power(model, trace).value,
                are_near({4 * (0.1 + 0.1 + 0.15) + 0.4, 4 * (0.1 + 0.05 + 0.3) + 0.4}));
}

TEST(CounterModel, ReadsBackAsItWasFitted) {
    const Scratch scratch;
    const RunTable table = synthetic_runs(3);
    const CounterFit fit = fit_counters(table);
    const CounterModel read = load_counter_model(scratch.write("m.yaml", counter_model_yaml(fit.model, fit.origin)));
    EXPECT_NEAR(score_counters(read, table, table).mape, score_counters(fit.model, table, table).mape, 1e-5);
    EXPECT_EQ(load_counter_model("exynos5422-a15").device, "big");
}

TEST(CounterFit, MeetsItsTargetOnPowmonAndRefitsTheShippedFile) {
    const auto folder = data_set("xu3-powmon");
    if (!folder) GTEST_SKIP() << "needs the data set xu3-powmon";
    const std::filesystem::path path = powmon::table_path(folder->parent_path());
    const RunTable table = read_run_table(path);
    const CounterScore score = cross_validate_counters(table);
    EXPECT_EQ(score.runs, 1620U);
    EXPECT_LT(score.mape, 0.035);
    EXPECT_NEAR(score.baseline_mape, 0.039, 0.002);

    const Scratch scratch;
    const CounterModel refitted =
        load_counter_model(scratch.write("m.yaml", powmon::refit_shipped_model(folder->parent_path())));
    const CounterModel shipped = load_counter_model(source_dir() / powmon::shipped_model_path);
    EXPECT_NEAR(score_counters(shipped, table, table).mape, score_counters(refitted, table, table).mape, 1e-5);
    EXPECT_THAT(read_text_file(source_dir() / powmon::shipped_model_path, 1U << 20U), HasSubstr(table.notes.sha256));
}

}  // namespace
}  // namespace soctwin::test
