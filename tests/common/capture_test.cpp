#include "common/trace/capture.hpp"

#include <algorithm>

#include "common/yaml/load.hpp"
#include "tests/support/support.hpp"

namespace soctwin {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* awkward_name = "=1+1, \"x\"; y";

void write_small_capture(const std::string& folder) {
    const TraceHeader header{TraceOrigin::measured,
                             "workload: polybench/syrk\nsplit:\n  big: 0.5\n",
                             {{"board", "two\nlines: {x}"}, {"empty", ""}, {"word", "null"}}};
    CaptureWriter writer{folder, header};
    const std::size_t power = writer.add_channel(ChannelKind::power, "big");
    const std::size_t odd = writer.add_channel(ChannelKind::temperature, awkward_name);
    writer.add_sample(power, Seconds{0.1}, 1.25);
    writer.add_sample(odd, Seconds{0.1}, -3);
    writer.add_sample(power, Seconds{0.2}, 12.5);
    writer.add_span({"gpu", awkward_name, Seconds{0.1}, Seconds{0.15}, 123});
    writer.add_result("time_s", 0.125);
}

TEST(Capture, ReadsBackWhatWasWritten) {
    const test::Scratch scratch;
    write_small_capture(scratch.path("c"));
    const Trace trace = read_capture(scratch.path("c"));
    EXPECT_THAT(trace.find(ChannelKind::power, "big")->value, ElementsAre(1.25, 12.5));
    EXPECT_THAT(trace.find(ChannelKind::temperature, awkward_name)->value, ElementsAre(-3));
    ASSERT_EQ(trace.spans.size(), 1U);
    EXPECT_EQ(trace.spans[0].kernel, awkward_name);
    EXPECT_EQ(trace.spans[0].work_groups, 123U);
    EXPECT_EQ(trace.header.attributes.at("time_s"), "0.125");
    EXPECT_EQ(trace.header.attributes.at("board"), "two\nlines: {x}");
    EXPECT_EQ(trace.header.attributes.at("word"), "null");
    EXPECT_EQ(yaml::find_path(yaml::parse(trace.header.scenario, "s"), "split.big")->text, "0.5");
    EXPECT_THAT(scratch.read("c/samples.csv"), HasSubstr(",\"'=1+1"));
}

TEST(Capture, CutAtAnyByteOpensWithEveryWholeRow) {
    const test::Scratch scratch;
    write_small_capture(scratch.path("c"));
    for (const std::string name : {"c/samples.csv", "c/spans.csv", "c/results.csv", "c/capture.yaml"}) {
        const std::string whole = scratch.read(name);
        for (std::size_t kept = 0; kept <= whole.size(); ++kept) {
            const std::string cut = whole.substr(0, kept);
            scratch.write(name, cut);
            const Trace trace = read_capture(scratch.path("c"));
            const auto rows = static_cast<std::size_t>(std::max(std::count(cut.begin(), cut.end(), '\n') - 1, 0L));
            std::size_t samples = 0;
            for (const Channel& channel : trace.channels) samples += channel.value.size();
            EXPECT_EQ(samples, name == "c/samples.csv" ? rows : 3) << name << " cut to " << kept;
            EXPECT_EQ(trace.spans.size(), name == "c/spans.csv" ? rows : 1) << name << " cut to " << kept;
            EXPECT_EQ(trace.header.attributes.count("time_s"), name == "c/results.csv" ? rows : 1);
        }
    }
}

TEST(Capture, ZerosLeftByAPowerCutAreIgnored) {
    const test::Scratch scratch;
    write_small_capture(scratch.path("c"));
    scratch.write("c/samples.csv", scratch.read("c/samples.csv") + "0.3,power,big,7" + std::string(4096, '\0'));
    EXPECT_THAT(read_capture(scratch.path("c")).channels[0].value, ElementsAre(1.25, 12.5));
}

TEST(Capture, SavedByASpreadsheetReadsTheSame) {
    const test::Scratch scratch;
    write_small_capture(scratch.path("c"));
    scratch.write("c/samples.csv", "\xEF\xBB\xBFkind;time_s;name;value;\r\n;;;;\r\n\"power\";0,1;big;1,25;\r\n");
    const Trace trace = read_capture(scratch.path("c"));
    EXPECT_THAT(trace.channels[0].time_s, ElementsAre(0.1));
    EXPECT_THAT(trace.channels[0].value, ElementsAre(1.25));
}

TEST(Capture, RefusesDamageNewerFormatsAndOverwriting) {
    const test::Scratch scratch;
    const std::string folder = scratch.path("c");
    write_small_capture(folder);
    EXPECT_THAT(test::input_error_of([&] { write_small_capture(folder); }), HasSubstr("already holds a capture"));
    scratch.write("c/samples.csv", "time_s,kind,name,value\n0.1,power,big,high\n");
    EXPECT_THAT(test::input_error_of([&] { read_capture(folder); }), HasSubstr("samples.csv:2: 'high'"));
    scratch.write("c/capture.yaml", "format_version: 2\nnew_key: 1\n");
    EXPECT_THAT(test::input_error_of([&] { read_capture(folder); }), HasSubstr("update soctwin"));
}

}  // namespace
}  // namespace soctwin
