#include <fmt/core.h>

#include "common/store/hdf5_trace.hpp"
#include "common/trace/capture.hpp"
#include "tests/calibration/logs/log_fixture.hpp"

namespace soctwin::test {
namespace {

/// A synthetic log of one column, a second to a row.
std::string one_column(const std::string& header, const std::vector<double>& values) {
    std::string text = "time_s," + header + "\n";
    for (std::size_t i = 0; i < values.size(); ++i) text += fmt::format("{},{}\n", i, values[i]);
    return text;
}

TEST(SensorFaults, SpikesAndDropOutsAreRejectedAndRealStepsKept) {
    const Log log = open_text(one_column("temp_c", {228, 50, 228, 51, 120, 52, 0, 53, 70, 54, 95, 96, 95, 96, 95}));
    EXPECT_THAT(log.trace.channels.at(0).value, are_near({50, 51, 52, 53, 70, 54, 95, 96, 95, 96, 95}));
    EXPECT_EQ(log.trace.channels.at(0).time_s.front(), 1);
    EXPECT_EQ(log.notes.rejected.spikes, 3U);
    EXPECT_EQ(log.notes.rejected.drop_outs, 1U);
}

TEST(SensorFaults, ZeroIsKeptWhereItCanBeTrue) {
    EXPECT_EQ(open_text(one_column("power_w", {0, 0, 0, 3, 0, 4})).notes.rejected.drop_outs, 4U);
    EXPECT_EQ(open_text(one_column("gpu_power_w", {1, 1, 1, 0, 1, 1, 1})).notes.rejected.drop_outs, 1U);
    EXPECT_EQ(open_text(one_column("gpu_power_w", {0, 0, 0, 1, 1, 0, 0})).notes.rejected.total(), 0U);
    EXPECT_EQ(open_text(one_column("gpu_power_w", {1, 1, 1, 1, 1, 1, 0, 0, 1, 1, 1, 1})).notes.rejected.total(), 0U);
    EXPECT_EQ(open_text(one_column("power_w", {3, 0, 0, 0, 0, 4})).notes.rejected.total(), 0U);
    const std::string running = "time_s,power_w,temp_c\n0,3,40\n1,0,41\n2,0,42\n3,0,43\n4,0,44\n5,4,45\n";
    EXPECT_EQ(open_text(running).notes.rejected.drop_outs, 4U);
    EXPECT_EQ(open_text(one_column("temp_c", {-1, 0, 1, 5, 20})).notes.rejected.total(), 0U);
}

TEST(SensorFaults, MissingStaysMissing) {
    const Log log = open_text("time_s,power_w,temp_c\n0,1,40\n1,,41\n2,NaN,42\n3,ERR,N/A\n4,inf,44\n5,2,45\n");
    EXPECT_THAT(channel_of(log, ChannelKind::power, "board").time_s, are_near({0, 5}));
    EXPECT_THAT(channel_of(log, ChannelKind::temperature, "soc").time_s, are_near({0, 1, 2, 4, 5}));
    EXPECT_EQ(log.notes.rejected.total(), 2U);
    EXPECT_THAT(log.notes.warnings, has_one_with("log.csv:5: 'ERR' in 'power_w'"));
}

TEST(SensorFaults, ChargingIsLeftOutOfATableWithARowForEachBattery) {
    const Log log = open_text(
        "time_s,name,status,battery power (W)\n"
        "0,BAT0,Discharging,5\n0,BAT1,Full,0\n1,BAT0,Full,0\n1,BAT1,Discharging,4\n"
        "2,BAT0,Charging,20\n2,BAT1,Full,0\n3,BAT0,Discharging,6\n3,BAT1,Discharging,3\n");
    EXPECT_THAT(channel_of(log, ChannelKind::power, "bat0").value, testing::Not(testing::Contains(20.0)));
    EXPECT_THAT(channel_of(log, ChannelKind::power, "bat0").value, testing::IsSupersetOf({5.0, 6.0}));
    EXPECT_THAT(channel_of(log, ChannelKind::power, "bat1").value, testing::IsSupersetOf({4.0, 3.0}));
    EXPECT_THAT(log.notes.warnings, has_one_with("log.csv:6: the battery is on a charger"));
}

TEST(SensorFaults, ASpreadsheetErrorIsNoComment) {
    const Log log = open_text("power_w,time_s\n1,0\n#VALUE!,1\n# 5,2\n2,3\n");
    EXPECT_EQ(log.samples, 3U);
    EXPECT_EQ(log.notes.rejected.unreadable, 1U);
}

TEST(SensorFaults, WrongTimesCostOnlyTheirOwnRows) {
    const auto kept = [](const std::vector<double>& times_s) {
        std::string text = "time_s,power_w\n";
        for (const double time_s : times_s) text += fmt::format("{},1\n", time_s);
        const Log log = open_text(text);
        EXPECT_EQ(log.notes.rejected.time_steps + log.samples, times_s.size());
        EXPECT_THAT(log.notes.warnings, has_one_with("time steps back"));
        return log.trace.channels.at(0).time_s;
    };
    EXPECT_THAT(kept({0, 1, 2, 0.5, 3, 4}), are_near({0, 1, 2, 3, 4}));
    EXPECT_THAT(kept({0, 1, 9999, 2, 3, 4}), are_near({0, 1, 2, 3, 4}));
    EXPECT_THAT(kept({9999, 0, 1, 2, 3, 4}), are_near({0, 1, 2, 3, 4}));
    EXPECT_THAT(kept({0, 1, 2, 3, 1.5, 2.5, 3.5, 4.5}), are_near({0, 1, 2, 3, 3.5, 4.5}));
    EXPECT_THAT(kept({0, 1, 2, 3, 4, 0.1, 1.1, 2.1, 3.1}), are_near({0, 1, 2, 3, 4}));
    EXPECT_EQ(kept({-1e9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10}).back(), 10);
}

TEST(SensorFaults, AWrapIsUndoneAndARestartLeftOut) {
    const std::string time = "time: {column: time_s, unit: s}\n";
    const Log log = open_text(one_column("n", {3e9, 4e9, 5e9 - 0x1p32, 6e9 - 0x1p32, 5, 1e9 + 5}),
                              time + "columns: {n: {kind: counter, name: big0.cycles, unit: running-total}}");
    EXPECT_THAT(log.trace.channels.at(0).value, are_near({1e9, 1e9, 1e9, 1e9}));
    EXPECT_THAT(log.trace.channels.at(0).time_s, are_near({1, 2, 3, 5}));
    EXPECT_EQ(log.notes.rejected.counter_wraps, 2U);

    const Log energy = open_text(one_column("e", {5000, 7000, 9000, 2000}),
                                 time + "columns: {e: {kind: power, name: big, unit: mJ, wraps_at: 10000}}");
    EXPECT_THAT(energy.trace.channels.at(0).value, are_near({2, 2, 3}));
}

TEST(SensorFaults, ProcStatGivesUtilization) {
    const Log log =
        open_text("t,u\n0,cpu0 10 0 10 80 0 0 0 0\n1,cpu0 30 0 15 150 5 0 0 0\n",
                  "time: {column: t, unit: s}\ncolumns: {u: {kind: utilization, name: big0, unit: proc-stat}}");
    EXPECT_THAT(log.trace.channels.at(0).value, are_near({0.25}));
}

TEST(SensorFaults, AStuckClockIsReportedAndRecoveredWhereTheTableKnowsTheVoltage) {
    const std::string header = "time_s,big_freq_mhz,big_volts\n";
    const std::string stuck = header + "0,200,0.9\n1,200,1.2\n2,200,1.1\n3,200,1.2\n";
    const Log without_table = open_text(stuck);
    EXPECT_EQ(without_table.trace.find(ChannelKind::frequency, "big"), nullptr);
    EXPECT_THAT(without_table.notes.warnings, has_one_with("frequency of 'big' contradicts its voltage"));

    const std::string format =
        "time: {column: time_s, unit: s}\n"
        "columns: {big_freq_mhz: {kind: frequency, name: big, unit: MHz}, big_volts: {kind: voltage, name: big, unit: "
        "V}}\n"
        "clock_from_voltage: {big: [{voltage: 0.9 V, frequency: 800 MHz}, {voltage: 1.2 V, frequency: 1.8 GHz}]}";
    const Channel clock = channel_of(open_text(stuck, format), ChannelKind::frequency, "big");
    EXPECT_THAT(clock.value, are_near({800, 1800, 1800}));
    EXPECT_THAT(clock.time_s, are_near({0, 1, 3}));

    // A slow clock at the lowest voltage, and another chip's voltage for a fast one, are both true.
    for (const char* rows : {"0,200,0.9\n1,200,0.9\n", "0,1700,1.2\n1,1700,1.2\n", "0,200,0.9\n1,1800,1.2\n"}) {
        EXPECT_THAT(open_text(header + rows, format).notes.warnings, testing::IsEmpty()) << rows;
    }
    EXPECT_THAT(open_text(header + "0,1800,0.9\n1,200,1.2\n").notes.warnings, has_one_with("contradicts"));
}

TEST(SensorFaults, AreRejectedInCapturesButNotInSimulations) {
    const Scratch scratch;
    {
        CaptureWriter capture{scratch.path("capture"), {}};
        const std::size_t sensor = capture.add_channel(ChannelKind::temperature, "big0");
        double time_s = 0;
        for (const double celsius : {50, 228, 51}) capture.add_sample(sensor, Seconds{time_s++}, celsius);
        capture.flush();
    }
    EXPECT_THAT(open_log(scratch.path("capture")).trace.channels.at(0).value, are_near({50, 51}));

    Trace runaway = read_capture(scratch.path("capture"));
    runaway.header.origin = TraceOrigin::simulated;
    write_hdf5_trace(scratch.path("run.h5"), runaway);
    EXPECT_THAT(open_log(scratch.path("run.h5")).trace.channels.at(0).value, are_near({50, 228, 51}));
}

}  // namespace
}  // namespace soctwin::test
