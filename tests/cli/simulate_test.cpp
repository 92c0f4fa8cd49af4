#include <algorithm>

#include "common/text/strings.hpp"
#include "tests/cli/commands.hpp"

namespace soctwin::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

using Simulate = CommandTest;

TEST_F(Simulate, JsonHasEveryPromisedKeyAndAgreesWithItself) {
    const auto result = json_of({"simulate", "exynos5422"});
    const double time_s = result.at("time_s");
    const double energy_j = result.at("energy_j");
    EXPECT_NEAR(result.at("mean_power_w"), energy_j / time_s, 1e-9);
    EXPECT_NEAR(result.at("edp"), energy_j * time_s, 1e-6);
    EXPECT_NEAR(result.at("ed2p"), energy_j * time_s * time_s, 1e-4);
    EXPECT_GT(result.at("events"), 0);
    double summed_j = 0;
    int groups = 0;
    for (const char* name : {"little", "big", "gpu", "gpu2", "dram"}) {
        const auto& device = result.at("devices").at(name);
        summed_j += device.at("energy_j").get<double>();
        groups += device.at("work_groups").get<int>();
        EXPECT_LE(device.at("busy_s"), time_s);
        EXPECT_LE(device.at("throttled_s"), time_s);
        EXPECT_GT(device.at("mean_frequency_mhz"), 0);
    }
    EXPECT_NEAR(summed_j, energy_j, 1e-6);
    EXPECT_EQ(groups, 30 * 1024 * 1024 / 256);
    for (const char* name : {"big0", "big1", "big2", "big3", "gpu"}) {
        EXPECT_GE(result.at("sensors").at(name).at("peak_c"), result["sensors"][name].at("mean_c"));
    }
    EXPECT_EQ(result.at("throttle").at("first_s").is_null(), result["throttle"].at("count") == 0);
}

TEST_F(Simulate, TheSummaryFitsOneScreenAndNamesTheLimit) {
    const Outcome outcome = run({program("simulate"), "exynos5422", "--freq", "big=2GHz"});
    const std::vector<std::string> lines = split(outcome.out, '\n');
    EXPECT_LE(lines.size(), 24U);
    for (const std::string& line : lines) EXPECT_LE(line.size(), 85U) << line;
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("by rail"), HasSubstr("Contention"), HasSubstr("Waiting"),
                                   HasSubstr("heat: throttling cost big")));
    EXPECT_EQ(outcome.out, soctwin({"simulate", "exynos5422", "--freq", "big=2000 MHz"}).out);
}

TEST_F(Simulate, FlagsReplaceWhatTheInterfaceSays) {
    auto result =
        json_of({"simulate", "exynos5422", "--split", "little=25%", "--freq", "gpu=0.42GHz", "--no-throttle"});
    EXPECT_EQ(result["devices"]["big"]["work_groups"], 0);
    EXPECT_EQ(result["devices"]["gpu"]["share"], 0.75);
    EXPECT_NEAR(result["devices"]["gpu"]["mean_frequency_mhz"], 420, 1e-6);
    EXPECT_NEAR(result["devices"]["big"]["mean_frequency_mhz"], 1500, 1e-6);
    result = json_of({"simulate", "exynos5422", "--governor", "big=powersave", "--set", "workload.iterations=1"});
    EXPECT_NEAR(result["devices"]["big"]["mean_frequency_mhz"], 200, 1e-6);
}

TEST_F(Simulate, WithoutThrottlingTheFanlessBoardRunsHotterAndFaster) {
    const auto capped = json_of({"simulate", "exynos5422", "--freq", "big=2GHz"});
    const auto free = json_of({"simulate", "exynos5422", "--freq", "big=2GHz", "--no-throttle"});
    EXPECT_EQ(free["throttle"]["count"], 0);
    EXPECT_LT(free["time_s"], capped["time_s"]);
    EXPECT_GT(free["sensors"]["big1"]["peak_c"], 85);
}

TEST_F(Simulate, EveryBundledWorkloadRunsOnEveryBundledPlatform) {
    const auto bundle = json_of({"list"});
    ASSERT_GE(bundle["workloads"].size(), 13U);
    for (const auto& platform : bundle["platforms"]) {
        EXPECT_EQ(soctwin({"platform", "show", platform["name"]}).status, 0) << platform;
        for (const auto& workload : bundle["workloads"]) {
            const Outcome outcome =
                run({program("simulate"), "--platform", platform["name"], "--workload", workload["name"]});
            EXPECT_EQ(outcome.status, 0) << platform << workload << outcome.err;
        }
    }
}

TEST_F(Simulate, BalancedIsNoSlowerThanACpuAloneThatTheGpuWouldStarve) {
    const auto time_s = [&](const std::string& shares) {
        return json_of({"simulate", "exynos5422", "--workload", "polybench/gesummv", "--set",
                        "platform.devices.gpu.cores=8", "--split", shares})["time_s"];
    };
    EXPECT_LE(time_s("balanced"), time_s("big=1"));
}

TEST_F(Simulate, TheCooledBoardNeverThrottles) {
    const auto result = json_of({"simulate", "exynos5422", "--platform", "odroid-xu3-cooled", "--freq", "big=2GHz"});
    EXPECT_TRUE(result["throttle"]["first_s"].is_null());
}

TEST_F(Simulate, TheSameInputGivesTheSameBytes) {
    const Outcome first = soctwin({"simulate", "exynos5422", "-o", "a.h5", "--json"});
    const Outcome second = soctwin({"simulate", "exynos5422", "-o", "b.h5", "--json"});
    EXPECT_EQ(first.out, second.out);
    EXPECT_GT(scratch.read("a.h5").size(), 10'000U);
    EXPECT_TRUE(scratch.read("a.h5") == scratch.read("b.h5"));
}

TEST_F(Simulate, AScenarioSavedOnWindowsGivesTheSameResult) {
    scratch.write("unix.yaml", "platform: odroid-xu3\nworkload: polybench/gemm\nambient: 30 C\n");
    scratch.write("windows.yaml", "\xEF\xBB\xBFplatform: odroid-xu3\r\nworkload: polybench/gemm\r\nambient: 30 °C\r\n");
    EXPECT_EQ(json_of({"simulate", "unix.yaml"}), json_of({"simulate", "windows.yaml"}));
}

TEST_F(Simulate, AFailedOrInterruptedRunLeavesTheEarlierOutput) {
    scratch.write("run.h5", "earlier");
    const auto result = json_of({"simulate", "exynos5422", "-o", "run.h5", "--no-throttle", "--set",
                                 "platform.thermal.links.package-board.resistance=900K/W"},
                                1);
    EXPECT_EQ(result["status"], "runaway");
    EXPECT_EQ(scratch.read("run.h5"), "earlier");
    for (const char* signal : {"INT", "TERM", "KILL"}) {
        const Outcome outcome = run({"timeout", "-s", signal, "0.3", program("simulate"), "exynos5422", "-o", "run.h5",
                                     "--set", "workload.iterations=100000"},
                                    scratch.folder());
        EXPECT_GE(outcome.status, 124) << outcome.err;
        EXPECT_EQ(scratch.read("run.h5"), "earlier");
    }
}

TEST_F(Simulate, BadFilesAreNamedWithTheirPlaceValueAndRemedy) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> cases{
        {"frequncy: {big: 1 GHz}", {"s.yaml:3:1", "'frequncy'", "did you mean 'frequency'"}},
        {"frequency: {big: 1550 MHz}", {"s.yaml:3:", "1550 MHz", "1500 MHz and 1600 MHz"}},
        {"frequency: {big: 1500 W}", {"s.yaml:3:", "1500 W", "MHz"}},
        {"split: {big: 0.5, gpu: 0.6}", {"s.yaml:3:", "1.1", "sum to 1"}},
        {"split: {big: -0.5}", {"s.yaml:3:", "-0.5"}},
        {"split: {bigg: 0.5}", {"'bigg'", "'big'"}},
        {"ambient: .nan", {"s.yaml:3:", "nan"}},
        {"extends: s.yaml", {"cycle"}},
        {"time_limit: 1 s", {"limit of 1 s"}}};
    for (const auto& [line, words] : cases) {
        scratch.write("s.yaml", "platform: odroid-xu3\nworkload: polybench/syrk\n" + line + "\n");
        const std::string message = refusal_of({"simulate", "s.yaml", "--json"});
        for (const std::string& word : words) EXPECT_THAT(message, HasSubstr(word));
    }
}

TEST_F(Simulate, BadArgumentsAreRefused) {
    EXPECT_THAT(refusal_of({"simulate", "exynos5422", "--workload", "polybench/syrc"}), HasSubstr("polybench/syrk"));
    EXPECT_THAT(refusal_of({"simulate", "exynos5422", "--set", "ambient"}), HasSubstr("KEY=VALUE"));
    EXPECT_THAT(refusal_of({"simulate", "exynos5422", "-o", "run.yaml"}), HasSubstr("run.h5"));
    EXPECT_THAT(refusal_of({"simulate", "missing.yaml"}), HasSubstr("missing.yaml"));
}

TEST_F(Simulate, EveryCommandsHelpHasAnExample) {
    const std::string help = soctwin({"--help"}).out;
    int commands = 0;
    for (const std::string& line : split(help.substr(help.find("ommands:")), '\n')) {
        const std::string name = line.substr(0, line.find(' '));
        const Outcome outcome = soctwin({name, "--help"});
        if (name.empty() || outcome.out == help || outcome.status != 0) continue;
        ++commands;
        EXPECT_THAT(outcome.out, AllOf(HasSubstr("Example"), HasSubstr("soctwin " + name))) << name;
    }
    EXPECT_GE(commands, 8);
}

}  // namespace
}  // namespace soctwin::test
