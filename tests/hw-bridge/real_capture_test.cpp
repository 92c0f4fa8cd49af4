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

TEST_F(RealCaptures, OneCommandFitsAPlannedCampaignAndBeatsTheMaxOfShares) {
    const std::string captures = source_dir() / "configs/examples/h200-auto";
    const Json check = parsed(soctwin({"calibrate", "auto", "--captures", captures, "-o", "twin", "--json"}))["check"];
    const auto per_iteration = [&](const std::string& name) {
        std::vector<double> times;
        for (const char* repeat : {"-r1", "-r2", "-r3"}) {
            const TraceHeader header = read_capture_header(captures + "/" + name + repeat);
            const std::string iterations = header.scenario.substr(header.scenario.find("iterations: ") + 12);
            times.push_back(std::stod(header.attributes.at("time_s")) / std::stod(iterations));
        }
        std::sort(times.begin(), times.end());
        return times[1];
    };
    double formula = 0;
    ASSERT_EQ(check["experiments"].size(), 4);
    for (const Json& experiment : check["experiments"]) {
        const Words words = split(experiment["name"].get<std::string>(), '-');
        const double share = std::stod(words[2]);
        const double time =
            std::max(share * per_iteration(words[1] + "-cpu"), (1 - share) * per_iteration(words[1] + "-gpu"));
        formula += std::abs(time / per_iteration(experiment["name"]) - 1) / 4;
    }
    EXPECT_NEAR(formula, 0.141, 0.001);
    EXPECT_LT(check["time"]["mape"], formula);
    EXPECT_EQ(soctwin({"validate", "--suite", "twin/suite.yaml"}).status, 0);
}

}  // namespace
}  // namespace soctwin::test
