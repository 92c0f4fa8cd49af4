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
    EXPECT_THAT(scratch.read("app/workload.yaml"), HasSubstr("iterations: 4"));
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
    EXPECT_EQ(json_of({"run", "app/workload.yaml", "--split", "0=1", "--set", "workload.iterations=1",
                       "--verify"})["verified"],
              true);
}

TEST_F(RecordTest, AProgramThatFailsKeepsItsCapture) {
    const Outcome outcome = record({"sh", "-c", "exit 7"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("no OpenCL call was seen"));
    EXPECT_EQ(capture("app").header.attributes.at("exit_status"), "7");
    EXPECT_EQ(record({"true"}).status, 2);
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
