// On the captures of a real Xeon and H200, which the repository holds.
#include "tests/hw-bridge/bridge_fixture.hpp"

namespace soctwin::test {
namespace {

using RealCaptures = BridgeTest;

TEST_F(RealCaptures, TheExampleCalibratesOnSingleDevicesAndPredictsASplit) {
    const std::string example = source_dir() / "configs/examples/h200";
    parsed(soctwin({"calibrate", "board", example + "/captures", "--platform", example + "/platform.yaml", "-o",
                    "h200.yaml", "--json"}));
    const Json fit = parsed(soctwin(
        {"calibrate", "workload", example + "/captures", "--platform", "h200.yaml", "-o", "syrk.yaml", "--json"}));
    EXPECT_EQ(fit["runs"].size(), 2);
    const auto time_of = [&](const std::string& run) {
        return parsed(soctwin({"compare", example + "/captures/" + run, "--platform", "h200.yaml", "--workload",
                               "syrk.yaml", "--json"}))["time"];
    };
    // What is fitted is the time in kernels, and a launch's latency for each of the 20 iterations.
    const auto own = [&](const std::string& run, const std::string& name) {
        return std::stod(read_capture_header(example + "/captures/" + run).attributes.at(name));
    };
    const double fitted_s = own("syrk-gpu-r1", "busy_s.gpu") + 20 * own("launch-gpu", "launch_s.gpu");
    EXPECT_NEAR(time_of("syrk-gpu-r1")["simulated_s"].get<double>() / fitted_s, 1, 0.002);
    EXPECT_LT(std::abs(time_of("syrk-split-0.048-r1")["error"].get<double>()), 0.10);
    json_of({"campaign", example + "/campaign.yaml", "--dry-run"});
}

TEST_F(RealCaptures, SplitsArePredictedWithinTenPercentWhereBothDevicesMatter) {
    setenv("SOCTWIN", program("soctwin").c_str(), 1);
    const Outcome outcome = run({"scripts/split-accuracy.sh", "results/h200-captures.tar.xz",
                                 "configs/examples/h200/platform.yaml", "corr", "covar", "gesummv", "syr2k", "syrk"},
                                source_dir());
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const std::string row = "| The named ones | 25 | ";
    ASSERT_THAT(outcome.out, HasSubstr(row));
    EXPECT_LT(std::stod(outcome.out.substr(outcome.out.find(row) + row.size())), 10);
}

}  // namespace
}  // namespace soctwin::test
