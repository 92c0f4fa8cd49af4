#include "tests/hw-bridge/bridge_fixture.hpp"

namespace soctwin::test {
namespace {

class RecordTest : public BridgeTest {
protected:
    Outcome record(const Words& command) const {
        return bridge(Words{"record", "-o", "app"} + board + Words{"--"} + command);
    }

    std::vector<std::uint64_t> work_groups_of(const std::string& kernel) const {
        std::vector<std::uint64_t> groups;
        for (const Span& span : capture("app").spans) {
            if (span.kernel == kernel) groups.push_back(span.work_groups);
        }
        std::sort(groups.begin(), groups.end());
        return groups;
    }

    /// The bytes of 1024 floats.
    static std::string floats(const std::function<int(int)>& value) {
        std::vector<float> all;
        for (int i = 0; i < 1024; ++i) all.push_back(static_cast<float>(value(i)));
        return {reinterpret_cast<const char*>(all.data()), all.size() * sizeof(float)};
    }

    const Words board = fake_board("xu3-6.x");
    const std::string saxpy_result = floats([](int i) { return 13 * (i % 17); });
};

TEST_F(RecordTest, TheReplayOfAProgramGivesItsResult) {
    setenv("POCL_DEVICES", "pthread", 1);
    EXPECT_EQ(record({SOCTWIN_SAMPLE_APP}).out, saxpy_result);
    EXPECT_THAT(scratch.read("app/workload.yaml"), HasSubstr("repeat: "));
    setenv("POCL_DEVICES", "pthread basic", 1);
    std::filesystem::rename(scratch.path("app"), scratch.path("moved"));
    json_of({"run", "moved/workload.yaml", "--split", "0=0.5,1=0.5", "--dump", "y=y.bin"});
    EXPECT_EQ(scratch.read("y.bin"), saxpy_result);
}

TEST_F(RecordTest, ARecordedProgramIsProfiledAndSimulatedAsItIs) {
    if (!std::filesystem::exists(program("soctwin-profiler"))) GTEST_SKIP() << "this build has no Oclgrind";
    setenv("POCL_DEVICES", "pthread", 1);
    ASSERT_EQ(record({SOCTWIN_SAMPLE_APP}).status, 0);
    const Outcome profiled =
        run({program("soctwin"), "profile", "app/workload.yaml", "-o", "p.yaml", "--json"}, scratch.folder());
    ASSERT_EQ(profiled.status, 0) << profiled.err;
    const auto launch = nlohmann::json::parse(profiled.out)["launches"][0];
    EXPECT_EQ(launch["flops"], 2 * 1024);
    EXPECT_EQ(launch["stores"], 1024);
    EXPECT_EQ(
        run({program("soctwin"), "simulate", "--platform", "odroid-xu3", "--workload", "p.yaml"}, scratch.folder())
            .status,
        0);
}

TEST_F(RecordTest, TracesClpeakBesideTheSensors) {
    setenv("POCL_DEVICES", "pthread", 1);
    const Outcome outcome = record({"clpeak", "--kernel-latency"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("Kernel launch latency"));
    const Trace trace = capture("app");
    const Channel& power = *trace.find(ChannelKind::power, "big");
    std::size_t kernels = 0;
    for (const Span& span : trace.spans) {
        kernels += span.device == "cpu" ? 1U : 0U;
        ASSERT_GE(span.start.value(), power.time_s.front());
        ASSERT_LE(span.end.value(), power.time_s.back());
    }
    EXPECT_GT(kernels, 100);
    EXPECT_EQ(kernels, work_groups_of("clEnqueueNDRangeKernel").size());
}

TEST_F(RecordTest, AProgramThatFailsKeepsItsCapture) {
    const Outcome outcome = record({"sh", "-c", "exit 7"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("no OpenCL call was seen"));
    EXPECT_EQ(capture("app").header.attributes.at("exit_status"), "7");
    EXPECT_EQ(record({"true"}).status, 2);
}

class RecordingWays : public RecordTest, public testing::WithParamInterface<const char*> {
protected:
    static std::string wanted() {
        std::vector<int> all(1024);
        for (std::size_t i = 0; i < all.size(); ++i) all[i] = 3 * static_cast<int>(i) + 1;
        return {reinterpret_cast<const char*>(all.data()), all.size() * sizeof(int)};
    }
};

TEST_P(RecordingWays, ReplaySplitAndProfileAsTheProgramRan) {
    scratch.write("include/steps.h",
                  "#pragma once\n#include \"more/step.h\"\n#if STEP == 3\ntypedef int number;\n#else\ntypedef float "
                  "number;\n#endif\n");
    scratch.write("include/more/step.h", "#include <steps.h>\n#define STEP 3\n");
    const Outcome recorded = record({SOCTWIN_VARIED_APP, GetParam()});
    ASSERT_EQ(recorded.status, 0) << recorded.err;
    EXPECT_TRUE(recorded.out == wanted());
    EXPECT_THAT(scratch.read("app/workload.yaml"), HasSubstr("out: {type: int, count: 1024"));
    std::filesystem::remove_all(scratch.path("include"));
    json_of({"run", "app/workload.yaml", "--split", "0=0.4,1=0.6", "--dump", "out=out.bin"});
    EXPECT_TRUE(scratch.read("out.bin") == wanted());
    if (!std::filesystem::exists(program("soctwin-profiler"))) return;
    const Json profile = parsed(soctwin({"profile", "app/workload.yaml", "--json"}));
    for (const Json& launch : profile["launches"]) {
        EXPECT_EQ(launch["loads"], launch["work_items"]);
        EXPECT_EQ(launch["stores"], launch["work_items"]);
        EXPECT_EQ(launch["splittable"], launch["kernel"] != "draw");
        EXPECT_THAT(launch["warnings"], testing::IsEmpty());
    }
}

INSTANTIATE_TEST_SUITE_P(All, RecordingWays, testing::Values("header", "linked", "cached", "parts", "images", "shared"),
                         [](const testing::TestParamInfo<const char*>& each) { return std::string{each.param}; });

TEST_F(RecordTest, ABinaryFromAnEarlierRunFailsTheRecordingUnlessItIsRefused) {
    const std::string result = run({SOCTWIN_VARIED_APP, "cached"}, scratch.folder()).out;
    const Outcome blind = record({SOCTWIN_VARIED_APP, "cached"});
    EXPECT_EQ(blind.status, 1);
    EXPECT_THAT(blind.err, HasSubstr("--from-source"));
    const Outcome rebuilt =
        bridge(Words{"record", "-o", "again", "--from-source"} + board + Words{"--", SOCTWIN_VARIED_APP, "cached"});
    EXPECT_EQ(rebuilt.status, 0) << rebuilt.err;
    EXPECT_TRUE(rebuilt.out == result);
}

TEST_F(RecordTest, EveryResultOfAnIncompleteWorkloadSaysSo) {
    EXPECT_EQ(record({SOCTWIN_VARIED_APP, "partly"}).status, 1);
    const std::string gap = "the workload is incomplete: 'k' is left out: it takes a pointer into shared memory";
    EXPECT_THAT(bridge({"run", "app/workload.yaml", "--split", "0=1"}).err, HasSubstr(gap));
    if (!std::filesystem::exists(program("soctwin-profiler"))) GTEST_SKIP() << "this build has no Oclgrind";
    EXPECT_THAT(soctwin({"profile", "app/workload.yaml", "-o", "p.yaml"}).err, HasSubstr(gap));
    for (const char* command : {"simulate", "optimize", "classify"})
        EXPECT_THAT(soctwin({command, "--platform", "odroid-xu3", "--workload", "p.yaml"}).out, HasSubstr(gap))
            << command;
}

// The recording shows how the launches were cut.
using SplitEnqueue = RecordTest;

TEST_F(SplitEnqueue, SharesALaunchAmongTheQueuesOfAContext) {
    EXPECT_EQ(record({SOCTWIN_SAMPLE_APP}).out, saxpy_result);
    EXPECT_THAT(work_groups_of("saxpy"), testing::ElementsAre(16, 16, 16, 16, 48, 48, 48, 48));
}

TEST_F(SplitEnqueue, RunsWholeAKernelThatAnOffsetWouldChange) {
    const Outcome outcome = record({SOCTWIN_SAMPLE_APP, "y[i] = get_group_id(0);"});
    EXPECT_EQ(outcome.out, floats([](int i) { return i / 16; }));
    EXPECT_THAT(outcome.err, HasSubstr("a group's id"));
    EXPECT_THAT(work_groups_of("saxpy"), testing::ElementsAre(64, 64, 64, 64));
}

}  // namespace
}  // namespace soctwin::test
