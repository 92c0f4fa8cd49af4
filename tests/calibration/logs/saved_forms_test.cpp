#include "calibration/logs/checksum.hpp"
#include "common/text/strings.hpp"
#include "tests/calibration/logs/log_fixture.hpp"

namespace soctwin::test {
namespace {

using testing::HasSubstr;

const std::string clean_header = "Time (s),Power (W),temp_c\n";
const std::string clean_rows = "0.0,2.125,45.5\n0.5,3.25,46.5\n1.0,1.375,47.5\n1.5,4.5,48.5\n";
const std::string clean_log = clean_header + clean_rows;

void expect_clean_values(const Log& log) {
    ASSERT_EQ(log.trace.channels.size(), 2U);
    EXPECT_EQ(log.samples, 4U);
    EXPECT_THAT(channel_of(log, ChannelKind::power, "board").time_s, are_near({0, 0.5, 1, 1.5}));
    EXPECT_THAT(channel_of(log, ChannelKind::power, "board").value, are_near({2.125, 3.25, 1.375, 4.5}));
    EXPECT_THAT(channel_of(log, ChannelKind::temperature, "soc").value, are_near({45.5, 46.5, 47.5, 48.5}));
}

std::string in_utf16(const std::string& ascii) {
    std::string bytes = "\xFF\xFE";
    for (const char letter : ascii) bytes += {letter, '\0'};
    return bytes;
}

TEST(SavedLog, EveryFormReadsLikeTheCleanOne) {
    const auto with = [](const char* from, const char* to) { return replace_all(clean_log, from, to); };
    const std::vector<std::string> forms{
        clean_log,
        with(",", "\t"),
        with(",", ";"),
        with(",", " "),
        with(",", "   "),
        with(",", " | "),
        with(",", ", "),
        with("\n", "\r\n"),
        with("\n", ",\n"),
        with("\n", "\n\n,,\n"),
        with("\n", "\n# a note, 1, 2\n"),
        replace_all(with(",", ";"), ".", ","),
        replace_all(with(",", " "), ".", ","),
        replace_all('"' + replace_all(with(",", "\",\""), "\n", "\"\n\""), ".", ",") + "\"",
        "\xEF\xBB\xBF" + clean_log,
        in_utf16(with(",", "\t")),
        "Bench run\nBoard,XU3,rev A\nInterval,0.5,\n\n" + clean_log,
        "sep=,\n" + clean_log,
        "cores: [4, 5]\nclocks: [200, 1400]\n" + clean_log,
        "# " + clean_log,
        clean_header + with("1.0,1.375", "Time (s),Power (W),temp_c\n1.0,1.375"),
        "Time,Power,temp\ns,W,°C\n" + clean_rows,
        clean_log.substr(0, clean_log.size() - 1),
        clean_log + std::string(300, '\0'),
        clean_header + "1.5,4.5,48.5\n1.0,1.375,47.5\n0.5,3.25,46.5\n0.0,2.125,45.5\n",
        "time,power,temp\n0 s,2125 mW,temp=45.5'C\n500 ms,3.25 W,temp=46.5'C\n1 s,1.375W,47.5 °C\n1.5 s,4.5 W,48.5\n",
        // A name that ends in the separator must not shift the columns after it.
        "Time (s),Power (W),,temp_c\n" + replace_all(clean_rows, "\n", ",\n"),
    };
    for (const std::string& form : forms) {
        SCOPED_TRACE(form);
        const Log log = open_text(form);
        expect_clean_values(log);
        EXPECT_EQ(log.notes.rejected.total(), 0U);
    }
}

TEST(SavedLog, ALastLineCutAnywhereIsLeftOutAndCounted) {
    const std::string last = "2.0,5.5,49.5";
    for (std::size_t length = 1; length < last.size(); ++length) {
        SCOPED_TRACE(last.substr(0, length));
        const Log log = open_text(clean_log + last.substr(0, length));
        expect_clean_values(log);
        EXPECT_EQ(log.notes.rejected.broken_rows, 1U);
        EXPECT_THAT(log.notes.warnings, has_one_with("log.csv:6:"));
    }
}

TEST(SavedLog, AQuotedNoteMayHoldSeparatorsAndLineBreaks) {
    const Log log = open_text(
        "Time (s),note,Power (W),temp_c\n0.0,\"fan, \"\"on\"\"\n9,9,9,9\",2.125,45.5\n0.5,5\" fan,3.25,46.5\n"
        "1.0,,1.375,47.5\n1.5,,4.5,48.5\n");
    expect_clean_values(log);
    EXPECT_THAT(log.notes.warnings, has_one_with("not imported: 'note'"));
}

TEST(SavedLog, ThousandsAreReadWhereTheFileShowsItsDecimalMark) {
    for (const char* text : {"time_s;freq_mhz\n0.5;1,400\n1.5;1,800\n", "time_s;freq_mhz\n0,5;1.400\n1,5;1.800\n",
                             "time_s;freq_hz\n0;1 400 000 000\n1;1,800,000,000\n"}) {
        EXPECT_THAT(channel_of(open_text(text), ChannelKind::frequency, "cpu").value, are_near({1400, 1800})) << text;
    }
}

TEST(SavedLog, ACommaThatCouldMeanEitherIsAnErrorUntilAFormatSettlesIt) {
    EXPECT_THAT(open_text("time_s;power_w\n0;1,250\n1;2,500\n").trace.channels.at(0).value, are_near({1.25, 2.5}));
    EXPECT_THAT(log_error("time_s;temp_c;power_mw\n0,5;40.5;1.250\n1,5;41.5;900\n"),
                HasSubstr("points in 'power_mw' are ambiguous"));
    const std::string text = "time_s;power_mw\n0;1,250\n1;2,500\n";
    EXPECT_THAT(log_error(text), testing::AllOf(HasSubstr("log.csv:2"), HasSubstr("'1,250' is ambiguous")));
    const std::string format =
        "time: {column: time_s, unit: s}\ncolumns: {power_mw: {kind: power, name: big, unit: mW}}\ndecimal_mark: ";
    EXPECT_THAT(open_text(text, format + "point").trace.channels.at(0).value, are_near({1.25, 2.5}));
    EXPECT_THAT(open_text(text, format + "comma").trace.channels.at(0).value, are_near({0.00125, 0.0025}));
}

TEST(SavedLog, WhatIsNoLogIsRefusedWithItsCause) {
    EXPECT_THAT(log_error(""), HasSubstr("empty"));
    EXPECT_THAT(log_error(clean_header), HasSubstr("no header with rows of numbers"));
    EXPECT_THAT(log_error(clean_rows), HasSubstr("no header with rows of numbers"));
    EXPECT_THAT(log_error(std::string{"PK\x03\x04\0\0zip", 9}), HasSubstr("not a text log"));
    EXPECT_THAT(log_error(std::string(300'000, 'x')), HasSubstr("longer than the limit"));
    EXPECT_THAT(log_error(clean_header + replace_all(clean_rows, ".", ",")), HasSubstr("6 cells"));
    EXPECT_THAT(log_error(clean_log + "Time (s),temp_c,Power (W)\n2.0,49.5,5.5\n"),
                HasSubstr("log.csv:6: this header differs"));
}

TEST(SavedLog, TheChecksumIsOfTheBytesAsSaved) {
    // FIPS 180-2, appendix B.1.
    EXPECT_EQ(sha256_of("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    const Scratch scratch;
    const std::string path = scratch.write("log.csv", in_utf16(clean_log));
    EXPECT_EQ(open_log(path).notes.sha256, sha256_of(in_utf16(clean_log)));
    EXPECT_EQ(sha256_of_file(path), sha256_of(in_utf16(clean_log)));
}

}  // namespace
}  // namespace soctwin::test
