#include "calibration/logs/alignment.hpp"

#include <cmath>
#include <random>

#include "tests/calibration/logs/log_fixture.hpp"

namespace soctwin::test {
namespace {

using Load = std::function<double(double)>;

double uneven_steps(double time_s) { return std::sin(time_s / 3) + std::sin(time_s * time_s / 400) > 0.3 ? 1 : 0; }

/// A synthetic, noisy log of `load` from `start_s` on, whose own clock starts at 0.
Trace sampled(const Load& load, const char* name, double start_s, double period_s, int samples) {
    std::mt19937 random{static_cast<unsigned>(samples)};
    std::normal_distribution<double> noise{0, 0.1};
    Channel channel{ChannelKind::power, name, {}, {}};
    for (int i = 0; i < samples; ++i) {
        channel.time_s.push_back(i * period_s);
        channel.value.push_back(2 + 3 * load(start_s + i * period_s) + noise(random));
    }
    return {{}, {channel}, {}};
}

TEST(Alignment, FindsAKnownOffsetBetweenRatesToAFractionOfASample) {
    const Trace board = sampled(uneven_steps, "big", 50, 0.2, 1000);
    for (const double offset_s : {-37.31, 0.0, 12.77, 80.05}) {
        const Alignment found = find_alignment(board, sampled(uneven_steps, "board", 50 + offset_s, 0.013, 14'000));
        EXPECT_NEAR(found.offset.value(), offset_s, 0.05);
        EXPECT_GT(found.correlation, 0.9);
    }
}

TEST(Alignment, RefusesWhatItCannotTell) {
    const auto error_of = [](const Load& first, const Load& second) {
        return input_error_of(
            [&] { find_alignment(sampled(first, "big", 0, 0.2, 1000), sampled(second, "board", 7, 0.1, 1500)); });
    };
    const Load even_steps = [](double time_s) { return std::fmod(time_s, 20) < 10 ? 1 : 0; };
    EXPECT_THAT(error_of(even_steps, even_steps), testing::HasSubstr("ambiguous"));
    EXPECT_THAT(error_of(uneven_steps, [](double) { return 0; }), testing::HasSubstr("do not line up"));
}

TEST(Alignment, MergingShiftsCropsAndKeepsBothOfOneName) {
    Log log = open_text("time_s,power_w\n0,1\n1,1\n2,1\n");
    merge_logs(log, open_text("time_s,power_w\n0,5\n1,6\n2,0\n3,8\n"), Seconds{-0.5});
    EXPECT_THAT(channel_of(log, ChannelKind::power, "board").value, are_near({1, 1, 1}));
    EXPECT_THAT(channel_of(log, ChannelKind::power, "board_2").time_s, are_near({0.5}));
    EXPECT_THAT(channel_of(log, ChannelKind::power, "board_2").value, are_near({6}));
    EXPECT_EQ(log.notes.rejected.drop_outs, 1U);
    EXPECT_THAT(input_error_of([&] { merge_logs(log, log, Seconds{100}); }), testing::HasSubstr("do not overlap"));
}

TEST(Alignment, PutsARealMeterBackBesideItsRails) {
    const auto folder = data_set("xu3-blanco-rails");
    if (!folder) GTEST_SKIP() << "needs the data set xu3-blanco-rails";
    for (const char* name : {"xu3_dataset_V2.csv", "xu3_power_log.csv", "xu3_power_blackscholes_log.csv"}) {
        const Log log = open_log(*folder / name);
        Channel meter = channel_of(log, ChannelKind::power, "board");
        constexpr int late_rows = 100;
        meter.time_s.erase(meter.time_s.begin(), meter.time_s.begin() + late_rows);
        meter.value.erase(meter.value.begin(), meter.value.begin() + late_rows);
        const double start_s = meter.time_s.front();
        for (double& time_s : meter.time_s) time_s -= start_s;
        const Trace rails{{}, {channel_of(log, ChannelKind::power, "big")}, {}};
        // Each of the two sensors also reports late by some tenths of a second.
        EXPECT_NEAR(find_alignment(rails, {{}, {meter}, {}}).offset.value(), start_s, 0.5) << name;
    }
}

}  // namespace
}  // namespace soctwin::test
