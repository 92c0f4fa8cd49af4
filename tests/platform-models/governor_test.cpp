#include "common/yaml/load.hpp"
#include "platform-models/governors/frequency_policy.hpp"
#include "platform-models/governors/pelt.hpp"
#include "tests/support/properties.hpp"
#include "tests/support/support.hpp"

namespace soctwin {
namespace {

/// 200 to 2000 MHz in steps of 100.
Clock nineteen_points() {
    Clock clock{"cpu", {}, {}};
    for (int mhz = 200; mhz <= 2000; mhz += 100) clock.points.push_back({megahertz(mhz), Volts{1}});
    return clock;
}

struct GovernorStep {
    double load;
    /// The clock that follows.
    double mhz;
    double cap_mhz = 2000;
    /// Of the busy time.
    double executing = 1;
};

struct GovernorCase {
    std::string title;
    std::string governor;
    std::string tunables;
    std::vector<GovernorStep> steps;
};

std::unique_ptr<FrequencyPolicy> policy_with(const std::string& name, const std::string& tunables) {
    const yaml::Node node = yaml::parse(tunables, "tunables");
    return make_frequency_policy(name, nineteen_points(), yaml::Value{node});
}

/// Feeds a policy one period at a time, and holds it under each step's cap as the clock would.
std::vector<double> clocks_under(FrequencyPolicy& policy, const std::vector<GovernorStep>& steps) {
    const Clock clock = nineteen_points();
    std::vector<double> chosen;
    LoadSample sample;
    sample.elapsed = policy.period();
    for (const GovernorStep& step : steps) {
        sample.highest = static_cast<std::size_t>(step.cap_mhz / 100) - 2;
        sample.point = std::min(sample.point, sample.highest);
        sample.time += sample.elapsed;
        sample.load = step.load;
        sample.executing = step.load * step.executing;
        sample.is_busy = step.load > 0;
        sample.mean_frequency = clock.points[sample.point].frequency;
        const std::size_t wanted = policy.choose(sample);
        sample.point = std::min(wanted, sample.highest);
        chosen.push_back(wanted <= clock.top() ? in_megahertz(clock.points[sample.point].frequency) : -1);
    }
    return chosen;
}

std::vector<GovernorCase> ondemand_and_conservative_cases() {
    return {
        // 200 + 18 x load: 1100, 1910, 380, 434.
        {"OndemandFollowsTheLoad",
         "ondemand",
         "{}",
         {{0.5, 1100}, {0.95, 1900}, {0.96, 2000}, {0.1, 400}, {0.13, 400}, {0, 200}}},
        {"OndemandHoldsARise",
         "ondemand",
         "{up_threshold: 80%, sampling_down_factor: 3}",
         {{0.81, 2000}, {0, 2000}, {0, 2000}, {0.3, 400}, {0.5, 1100}}},
        {"OndemandWakesAtItsOldLoad",
         "ondemand",
         "{}",
         {{1, 2000}, {0, 200}, {0, 200}, {0, 200}, {0.1, 2000}, {0.1, 400}}},
        // 1850 MHz on average.
        {"OndemandDithersItsBias", "ondemand", "{powersave_bias: 75}", {{1, 1900}, {1, 1800}, {1, 1900}, {1, 1800}}},
        // A fifth off 1500 MHz; off 1100, which is 1010 snapped up; and off 1000.
        {"OndemandTakesItsBiasOffTheCap",
         "ondemand",
         "{powersave_bias: 200}",
         {{1, 1200, 1500}, {0.45, 900, 1500}, {0.9, 800, 1000}}},
        {"ConservativeSteps",
         "conservative",
         "{}",
         {{0.9, 300}, {0.81, 400}, {0.8, 400}, {0.2, 400}, {0.19, 300}, {0, 200}, {0, 200}}},
        // Requests: 340, 480, 620, then 480 and 340, snapped up.
        {"ConservativeKeepsItsRemainder",
         "conservative",
         "{freq_step: 7}",
         {{1, 300}, {1, 400}, {1, 600}, {0.1, 500}, {0.1, 400}}},
        {"ConservativeStepsByItsLimit",
         "conservative",
         "{freq_step: 50, sampling_down_factor: 2}",
         {{1, 1200}, {1, 1000, 1000}, {0.1, 1000, 1000}, {0.1, 500, 1000}, {1, 1500}}},
    };
}

std::vector<GovernorCase> other_governor_cases() {
    return {
        // A tick of 100 ms keeps 0.1206 of u. u: 0.088, 0.142, 0.193, 0.243, 0.337, 0.436, 0.053; 2500 u, snapped up.
        {"SchedutilClimbs",
         "schedutil",
         "{hz: 10}",
         {{1, 300}, {1, 400}, {1, 500}, {1, 700}, {1, 900}, {1, 1100}, {0, 200}}},
        // u: 0.088, 0.142, 0.149, 0.150.
        {"SchedutilKeepsItsRateLimit",
         "schedutil",
         "{hz: 10, rate_limit_us: 300000}",
         {{1, 300}, {1, 300}, {1, 300}, {1, 400}}},
        // Asking for 400 MHz under a cap of 300 is no change, so the limit does not start again. Nor does it hold
        // back the first sample under a new cap, which needs 1.25 x 0.09 x 2000 MHz.
        {"SchedutilCountsOnlyChangesWithinItsCap",
         "schedutil",
         "{hz: 10, rate_limit_us: 300000}",
         {{1, 300, 300}, {1, 300, 300}, {1, 300, 300}, {1, 300, 300}, {0, 200, 300}, {1, 300}}},
        // 1000 x 0.95 / 0.9 asks for 1100 MHz, which the cap makes the present clock, so the floor is set anew.
        {"InteractiveKeepsItsFloorAtTheCap",
         "interactive",
         "{}",
         {{1, 1000, 1000},
          {0.95, 1000, 1000},
          {0.95, 1000, 1000},
          {0.4, 1000, 1000},
          {0.4, 1000, 1000},
          {0.4, 1000, 1000},
          {0.4, 500, 1000}}},
        // 2000 x 0.5 / 0.9 = 1111, once the floor is 80 ms old; then 1200 x 0.9 / 0.9.
        {"InteractiveLeapsAndLingers",
         "interactive",
         "{}",
         {{1, 2000}, {0.5, 2000}, {0.5, 2000}, {0.5, 2000}, {0.5, 1200}, {0.9, 1200}, {0.95, 1300}}},
        {"InteractiveWaitsAboveHispeed",
         "interactive",
         "{hispeed_freq: 1000000, above_hispeed_delay: 40 ms}",
         {{1, 1000}, {1, 1000}, {1, 1200}, {1, 1200}, {1, 1400}}},
        // Work of 180, 360, 720, then 810: 1000 MHz offers 950.
        {"InteractiveReadsItsTable",
         "interactive",
         "{target_loads: '50 800000:95'}",
         {{0.9, 400}, {0.9, 800}, {0.9, 800}, {0.98, 900}}},
        // k = 1: 2000 / 1.1. Half stalled at 1900: k = 0.487, 1659. A tenth at 1700: k = 0.086, 927.
        {"MiserBoundsTheSlowdown",
         "miser-style",
         "{}",
         {{1, 1900}, {1, 1700, 2000, 0.5}, {1, 1000, 2000, 0.1}, {0, 200}}},
        // Predicted k: 0.5, 0.25, 0.125.
        {"MiserSmooths", "miser-style", "{slowdown: 5%, smoothing: 0.5}", {{1, 1900}, {0, 1700}, {0, 1500}}},
        // 2000 x 85 / 88 = 1932; 2000 x 44 / 88; 1000 x 50 / 88 = 568.
        {"SimpleOndemandKeepsItsBand",
         "simple_ondemand",
         "{}",
         {{0.91, 2000}, {0.85, 2000}, {0.44, 1000}, {0.9, 1000}, {0.86, 1000}, {0.5, 600}, {0, 200}}},
    };
}

class GovernorByHand : public testing::TestWithParam<GovernorCase> {};

TEST_P(GovernorByHand, ChoosesTheseClocks) {
    std::vector<double> expected;
    for (const GovernorStep& step : GetParam().steps) expected.push_back(step.mhz);
    EXPECT_EQ(clocks_under(*policy_with(GetParam().governor, GetParam().tunables), GetParam().steps), expected);
}

void PrintTo(const GovernorCase& each, std::ostream* out) { *out << each.governor; }

std::string title_of(const testing::TestParamInfo<GovernorCase>& each) { return each.param.title; }

INSTANTIATE_TEST_SUITE_P(OndemandAndConservative, GovernorByHand, testing::ValuesIn(ondemand_and_conservative_cases()),
                         title_of);
INSTANTIATE_TEST_SUITE_P(Others, GovernorByHand, testing::ValuesIn(other_governor_cases()), title_of);

TEST(Governors, ChooseAnOperatingPointUnderAnyLoadsAndCaps) {
    test::check_property(
        [] {
            std::vector<GovernorStep> steps(50);
            for (GovernorStep& step : steps)
                step = {test::pick(0, 4) / 4.0, 0, 100.0 * test::pick(2, 20), test::pick(0, 10) / 10.0};
            for (const std::string& name : frequency_governor_names()) {
                const auto policy = policy_with(name, "{}");
                if (!policy) continue;
                for (const double mhz : clocks_under(*policy, steps)) RC_ASSERT(mhz >= 200);
            }
        },
        30);
}

TEST(Governors, TunablesAreCheckedAndTakeLinuxsUnits) {
    EXPECT_DOUBLE_EQ(policy_with("ondemand", "{sampling_rate: 50000}")->period().value(), 0.05);
    EXPECT_DOUBLE_EQ(policy_with("simple_ondemand", "{polling_interval: 100}")->period().value(), 0.1);
    const auto error = [](const char* name, const char* tunables) {
        return test::input_error_of([&] { policy_with(name, tunables); });
    };
    EXPECT_THAT(error("ondemand", "{up_treshold: 80}"), testing::HasSubstr("did you mean 'up_threshold'"));
    EXPECT_THAT(error("ondemand", "{sampling_rate: 1}"), testing::HasSubstr("at least 100"));
    EXPECT_THAT(error("conservative", "{down_threshold: 90}"), testing::HasSubstr("make the first the lower"));
    EXPECT_THAT(error("interactive", "{target_loads: '85 1000000:'}"), testing::HasSubstr("is not a table"));
    EXPECT_THAT(error("performance", "{up_threshold: 80}"), testing::HasSubstr("has no tunables"));
}

TEST(Pelt, EqualsTheSumOverSlicesAndRemembersADequeue) {
    double by_slices = 0;
    const double decay = std::pow(0.5, 1.0 / 32);
    for (int slice = 0; slice < 75; ++slice) by_slices = decay * by_slices + (1 - decay);
    Pelt pelt;
    pelt.advance(Seconds{75 * 1024e-6}, 1);
    EXPECT_NEAR(pelt.utilization(true), by_slices, 1e-12);
    EXPECT_NEAR(by_slices, 0.8, 0.005);
    pelt.dequeue();
    pelt.advance(Pelt::half_life, 0);
    EXPECT_NEAR(pelt.utilization(false), by_slices / 2, 1e-12);
    EXPECT_NEAR(pelt.utilization(true), by_slices, 1e-12);
    pelt.dequeue();
    EXPECT_NEAR(pelt.utilization(true), by_slices * 7 / 8, 1e-12);
}

}  // namespace
}  // namespace soctwin
