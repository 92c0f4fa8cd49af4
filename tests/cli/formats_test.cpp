#include "common/files/text_file.hpp"
#include "tests/cli/commands.hpp"

namespace soctwin::test {
namespace {

using testing::HasSubstr;

using StoredFiles = CommandTest;

TEST_F(StoredFiles, APlatformAndAWorkloadOfVersionOneGiveTheirRun) {
    const auto result = json_of(
        {"simulate", "--platform", fixture("format-1/platform.yaml"), "--workload", fixture("format-1/workload.yaml")});
    EXPECT_NEAR(result["time_s"], 2, 1e-3);
    EXPECT_NEAR(result["energy_j"], 3, 2e-3);
}

TEST_F(StoredFiles, ATraceAndACaptureOfVersionOneOpenWhole) {
    json_of({"export", fixture("format-1/capture"), "-o", "capture.csv"});
    EXPECT_EQ(scratch.read("capture.csv"), "time (s),power big (W),temperature big0 (C)\n0,1,50\n1,3,54\n2,3,55\n");
    json_of({"export", fixture("format-1/capture"), "-o", "capture.json"});
    EXPECT_THAT(scratch.read("capture.json"), HasSubstr(R"("name":"syrk","ts":500000.000,"dur":1500000.000)"));

    const auto comparison = json_of({"compare", fixture("format-1/trace.h5"), "--platform",
                                     fixture("format-1/platform.yaml"), "--drive", "scenario"});
    EXPECT_NEAR(comparison["time"]["measured_s"], 2, 1e-3);
    EXPECT_NEAR(comparison["time"]["error"], 0, 1e-3);
    EXPECT_NEAR(comparison["rails"]["cpu"]["measured_mean_w"], 1.5, 1e-3);
}

TEST_F(StoredFiles, ANewerVersionAsksForAnUpdate) {
    scratch.write("new.yaml", "format_version: 2\nsomething_new: 1\n");
    scratch.write("capture/capture.yaml", "format_version: 2\norigin: measured\n");
    const auto asks = testing::AllOf(HasSubstr("format_version"), HasSubstr("update soctwin"));
    EXPECT_THAT(refusal_of({"simulate", "exynos5422", "--platform", "new.yaml"}), asks);
    EXPECT_THAT(refusal_of({"simulate", "exynos5422", "--workload", "new.yaml"}), asks);
    EXPECT_THAT(refusal_of({"import", "capture"}), HasSubstr("version"));
}

}  // namespace
}  // namespace soctwin::test
