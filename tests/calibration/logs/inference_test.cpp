#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "tests/calibration/logs/log_fixture.hpp"

namespace soctwin::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(LogHeaders, GiveKindNameAndUnit) {
    struct Case {
        const char* header;
        const char* cell;
        ChannelKind kind;
        const char* name;
        double value;
    };
    using Kind = ChannelKind;
    for (const Case& c : std::vector<Case>{{"Power (W)", "2.5", Kind::power, "board", 2.5},
                                           {"total_watts", "2.5", Kind::power, "board", 2.5},
                                           {"A15 power [mW]", "2500", Kind::power, "big", 2.5},
                                           {"w_mem", "0.5", Kind::power, "dram", 0.5},
                                           {"gpuPower_µW", "500000", Kind::power, "gpu", 0.5},
                                           {"power m W", "2500", Kind::power, "board", 2.5},
                                           {"P/W", "2.5", Kind::power, "board", 2.5},
                                           {"temp_c", "45", Kind::temperature, "soc", 45},
                                           {"gpu_temp_mC", "45000", Kind::temperature, "gpu", 45},
                                           {"Big 2 Temperature (°F)", "113", Kind::temperature, "big2", 45},
                                           {"T_cpu [K]", "318.15", Kind::temperature, "cpu", 45},
                                           {"Freq [kHz]", "1400000", Kind::frequency, "cpu", 1400},
                                           {"big_freq_GHz", "1.4", Kind::frequency, "big", 1400},
                                           {"littleFreqMHz", "600", Kind::frequency, "little", 600},
                                           {"gpu_mV", "975", Kind::voltage, "gpu", 0.975},
                                           {"big0 usage (%)", "50", Kind::utilization, "big0", 0.5},
                                           {"cpu_util", "50", Kind::utilization, "cpu", 0.5},
                                           {"CPU %", "50", Kind::utilization, "cpu", 0.5},
                                           {"Bandwidth (GB/s)", "2", Kind::bandwidth, "dram", 2e9},
                                           {"big1_cycles_per_s", "5e8", Kind::counter, "big1.cycles", 5e8}}) {
        SCOPED_TRACE(c.header);
        const Log log = open_text(fmt::format("time_ms,{0}\n0,{1}\n250,{1}\n", c.header, c.cell));
        EXPECT_THAT(channel_of(log, c.kind, c.name).value, are_near({c.value, c.value}));
        EXPECT_THAT(channel_of(log, c.kind, c.name).time_s, are_near({0, 0.25}));
    }
}

TEST(LogHeaders, TimeMayBeUnixOrWritten) {
    for (const auto& [first, second] : std::vector<std::pair<const char*, const char*>>{
             {"1700000000.25", "1700000002.25"},
             {"1700000000250", "1700000002250"},
             {"1700000000250000000", "1700000002250000000"},
             {"2024-02-29T23:59:59.5Z", "2024-03-01T00:00:01.5Z"},
             {"2024-03-31 01:59:59+01:00", "2024-03-31 03:00:01+02:00"},
             {"31.12.2023 23:59:59", "1.1.2024 0:00:01"},
             {"01/02/2024 23:59:59", "02/02/2024 00:00:01"},
             {"2/1/2024 11:59:59 PM", "2/2/2024 12:00:01 AM"},
             {"Thu Feb 29 23:59:59 UTC 2024", "Fri Mar  1 00:00:01 UTC 2024"},
             {"31-Dec-23 11:59:59 PM", "1 January 2024 0:00:01"},
             {"23:59:59", "00:00:01"}}) {
        const Log log = open_text(fmt::format("timestamp,power_w\n{},1\n{},2\n", first, second));
        EXPECT_THAT(log.trace.channels.at(0).time_s, are_near({0, 2})) << first;
    }
    const Log spaced = open_text("time power_w\n2024-01-01 10:00:00 1\n2024-01-01 10:00:02 2\n");
    EXPECT_THAT(spaced.trace.channels.at(0).time_s, are_near({0, 2}));
}

TEST(LogHeaders, AMetersVoltsAndAmperesGivePower) {
    const Log log = open_text("Time (s),Voltage (V),Current (mA)\n0,5,500\n1,4.8,1000\n");
    EXPECT_THAT(channel_of(log, ChannelKind::power, "board").value, are_near({2.5, 4.8}));
}

TEST(LogHeaders, AnAmbiguityIsNamedWithAFormatFileThatWorksOnceFilledIn) {
    const std::string text = "time,power,it's gpu_temp_c,note\n0,1500,40,a\n100,2500,41,b\n";
    const std::string message = log_error(text);
    EXPECT_THAT(message, AllOf(HasSubstr("log.csv:1"), HasSubstr("unit of 'time' is ambiguous"),
                               HasSubstr("unit of 'power' is ambiguous")));
    std::string format = message.substr(message.find("\n\n"));
    EXPECT_THAT(log_error(text, format), HasSubstr("'?' is not a unit of time"));
    format.replace(format.find("'?'"), 3, "ms");
    const Log log = open_text(text, replace_all(format, "'?'", "mW"));
    EXPECT_THAT(channel_of(log, ChannelKind::power, "board").value, are_near({1.5, 2.5}));
    EXPECT_THAT(channel_of(log, ChannelKind::power, "board").time_s, are_near({0, 0.1}));
    EXPECT_THAT(log.notes.warnings, testing::IsEmpty());
}

TEST(LogHeaders, NothingIsGuessed) {
    EXPECT_THAT(log_error("time,temperature\n0,45\n2,46\n"), HasSubstr("unit of 'temperature' is ambiguous"));
    EXPECT_THAT(log_error("time_s,usage\n0,0.5\n2,1\n"), HasSubstr("unit of 'usage' is ambiguous"));
    EXPECT_THAT(log_error("power_w,temp_c\n1,45\n2,46\n"), HasSubstr("no column is named as the time"));
    EXPECT_THAT(log_error("time_s,power_w,Power (mW)\n0,1,2\n1,1,2\n"), HasSubstr("'Power (mW)' is ambiguous"));
    EXPECT_THAT(log_error("time_s,temp_c\n0,45000\n1,46000\n"), HasSubstr("correct that column's unit"));
    EXPECT_THAT(log_error("time_s,freq_mhz\n0,1.400\n1,1.800\n"), HasSubstr("correct that column's unit"));
    const Log log = open_text("time_s,power_w,Memory (%),Inference Time (s)\n0,1,20,3\n1,1,21,3\n");
    EXPECT_EQ(log.trace.channels.size(), 1U);
    EXPECT_THAT(log.notes.warnings, has_one_with("not imported: 'Memory (%)', 'Inference Time (s)'"));
}

TEST(LogFormatFile, MistakesNameTheirPlace) {
    const std::string text = "t,p\n0,1\n1,2\n";
    const std::string time = "time: {column: t, unit: s}\n";
    EXPECT_THAT(log_error(text, time + "columns: {p: {kind: power, name: big, unit: V}}"),
                AllOf(HasSubstr("format.yaml:2"), HasSubstr("'V' is not a unit of power")));
    EXPECT_THAT(log_error(text, time + "columns: {p: {kind: power, name: a/b, unit: W}}"), HasSubstr("cannot name"));
    EXPECT_THAT(log_error(text, time + "columns: {q: {kind: power, name: big, unit: W}}"), HasSubstr("names none"));
    EXPECT_THAT(log_error(text, time + "columns: {p: {kind: power, name: big, unit: A}}"),
                HasSubstr("a voltage named"));
    EXPECT_THAT(log_error(text, "columns: {p: {kind: power, name: big, unit: W}}"), HasSubstr("'time' is missing"));
    EXPECT_THAT(log_error(text, "time: {column: u, unit: s}\ncolumns: {}"), HasSubstr("needs a column 'u'"));
}

}  // namespace
}  // namespace soctwin::test
