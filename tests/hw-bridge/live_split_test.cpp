#include "tests/hw-bridge/bridge_fixture.hpp"

namespace soctwin::test {
namespace {

class LiveSplitTest : public BridgeTest {
protected:
    /// Expects the program to print what it prints alone.
    Json split(const Words& command, const Words& flags = {"--all", "--split", "0=0.25,1=0.75"}) const {
        const Outcome alone = run(command, scratch.folder());
        EXPECT_EQ(alone.status, 0);
        const Outcome outcome =
            bridge(Words{"split", "--json"} + flags + Words{"--", "sh", "-c", "exec \"$@\" >out.bin", "sh"} + command);
        EXPECT_TRUE(scratch.read("out.bin") == alone.out) << command.back();
        return parsed(outcome);
    }
};

TEST_F(LiveSplitTest, LaunchesAreSharedOutAndSeeWhatTheHostChanged) {
    const Json report = split({SOCTWIN_LOOP_APP, "a[i] += t * b[i] + c[i] + get_group_id(0) + get_num_groups(0);"});
    EXPECT_EQ(report["kernels"]["k"]["split_launches"], 6);
    EXPECT_EQ(report["devices"][0]["work_groups"], 6 * 32);
    EXPECT_EQ(report["devices"][1]["work_groups"], 6 * 96);
    EXPECT_THAT(report["kernels"]["one"]["whole_because"].dump(), HasSubstr("one work-group"));
}

TEST_F(LiveSplitTest, AScatterIsCheckedAndThenSplit) {
    EXPECT_EQ(split({SOCTWIN_LOOP_APP, "a[i * 5 % 8192] += b[i] + t;"})["kernels"]["k"]["split_launches"], 6);
}

TEST_F(LiveSplitTest, AnUnsafeLaunchRunsWholeAndTheReasonIsGiven) {
    const std::vector<std::pair<std::string, std::string>> unsafe{
        {"atomic_add(a, b[i]);", "atomic_add on global memory"},
        {"if (i == 0) a[0] = t + 9; barrier(CLK_GLOBAL_MEM_FENCE); if (i > 0) a[i] = a[0];", "a split changes"},
        {R"(if (i == 0 && t < 0) printf("never");)", "it prints"}};
    for (const auto& [body, reason] : unsafe) {
        const Json kernel = split({SOCTWIN_LOOP_APP, body})["kernels"]["k"];
        EXPECT_EQ(kernel["split_launches"], 0) << body;
        EXPECT_THAT(kernel["whole_because"].dump(), HasSubstr(reason));
    }
    EXPECT_THAT(split({SOCTWIN_VARIED_APP, "images"})["kernels"]["draw"].dump(), HasSubstr("it takes an image"));
}

TEST_F(LiveSplitTest, ASmallLaunchRunsWholeUnlessAllAreAskedFor) {
    const Json kernel = split({SOCTWIN_LOOP_APP, "a[i] += b[i];", "256"}, {"--split", "0=0.5,1=0.5"})["kernels"]["k"];
    EXPECT_EQ(kernel["split_launches"], 0);
    EXPECT_THAT(kernel["whole_because"].dump(), HasSubstr("too small to gain"));
}

TEST_F(LiveSplitTest, LinkedProgramsAndSubBuffersAreSplitToo) {
    EXPECT_EQ(split({SOCTWIN_VARIED_APP, "linked"})["kernels"]["k"]["split_launches"], 1);
    EXPECT_EQ(split({SOCTWIN_VARIED_APP, "parts"})["kernels"]["k"]["split_launches"], 2);
}

TEST_F(LiveSplitTest, ClocksAreSetWhileTheProgramRunsAndAreThenPutBack) {
    const Words board = fake_board("xu3-6.x");
    const auto before = board_files();
    const Outcome outcome = bridge(
        Words{"split", "--platform", "odroid-xu3", "--split", "big=1", "--map", "big=0", "--freq", "big=1400MHz"} +
        board + Words{"--", "cat", "board/sys/devices/system/cpu/cpufreq/policy4/scaling_max_freq"});
    EXPECT_THAT(outcome.out, HasSubstr("1400000")) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("no launch was seen"));
    EXPECT_EQ(board_files(), before);
}

TEST_F(LiveSplitTest, BadSharesAndAFailedProgramAreErrors) {
    EXPECT_THAT(bridge({"split", "--split", "balanced", "--", "true"}).err, HasSubstr("needs fixed shares"));
    const Outcome failed = bridge({"split", "--split", "0=1", "--", "sh", "-c", "exit 7"});
    EXPECT_EQ(failed.status, 1);
    EXPECT_THAT(failed.err, HasSubstr("ended with status 7"));
}

}  // namespace
}  // namespace soctwin::test
