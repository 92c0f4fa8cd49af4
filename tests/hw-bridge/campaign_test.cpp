#include "tests/hw-bridge/bridge_fixture.hpp"

namespace soctwin::test {
namespace {

class CampaignTest : public BridgeTest {
protected:
    Words campaign(const std::string& experiments) const {
        scratch.write("campaign.yaml",
                      "platform: odroid-xu3\nperiod: 10 ms\ndefaults: {duration: 30 ms}\nexperiments:\n" + experiments);
        return Words{"campaign", "campaign.yaml", "-o", "out", "--map", "gpu=0"} + board;
    }

    static Words statuses(const Json& result) {
        Words all;
        for (const Json& each : result["experiments"])
            all.push_back(each["name"].get<std::string>() + " " + each["status"].get<std::string>());
        return all;
    }

    double figure(const std::string& name, const std::string& attribute) const {
        return std::stod(capture("out/" + name).header.attributes.at(attribute));
    }

    const Words board = fake_board("xu3-6.x");
};

TEST_F(CampaignTest, TheXu3sTakesUnderHalfAnHourAndEndsWithChecks) {
    const auto before = board_files();
    const Json plan = json_of(Words{"campaign", "odroid-xu3", "--dry-run", "-o", "out"} + board);
    EXPECT_LT(plan["planned_s"], 30 * 60);
    std::map<std::string, int> counts;
    for (const Json& each : plan["experiments"]) ++counts[split(each["name"].get<std::string>(), '-')[0]];
    EXPECT_EQ(counts["idle"], 13 + 19 + 7);
    for (const char* kind : {"heat", "arithmetic", "latency", "stream", "toggle", "fan"})
        EXPECT_GE(counts[kind], 4) << kind;
    EXPECT_EQ(plan["experiments"].back()["role"], "check");
    EXPECT_EQ(board_files(), before);
    EXPECT_FALSE(std::filesystem::exists(scratch.path("out")));
}

TEST_F(CampaignTest, RepeatsVariantsAndResumesWithWhatIsMissing) {
    const Words words =
        campaign("  - {name: idle, load: idle, repeats: 2, each: {frequency.big: [600 MHz, 900 MHz]}}\n");
    const Outcome first = bridge(words);
    EXPECT_THAT(first.err, testing::ContainsRegex("\\[2/4\\] idle-900MHz-r1, about [0-9]+ s left"));
    EXPECT_EQ(figure("idle-900MHz-r2", "frequency_mhz.big"), 900);
    const std::string kept = scratch.read("out/idle-600MHz-r1/samples.csv");

    // As a power cut leaves it.
    std::filesystem::resize_file(scratch.path("out/idle-900MHz-r1/results.csv"), 20);
    std::filesystem::resize_file(scratch.path("out/idle-600MHz-r2/capture.yaml"), 9);
    std::filesystem::resize_file(scratch.path("out/idle-600MHz-r2/results.csv"), 0);
    EXPECT_EQ(statuses(json_of(words)), (Words{"idle-600MHz-r1 kept", "idle-900MHz-r1 complete",
                                               "idle-600MHz-r2 complete", "idle-900MHz-r2 kept"}));
    EXPECT_EQ(scratch.read("out/idle-600MHz-r1/samples.csv"), kept);
    EXPECT_TRUE(is_capture(scratch.path("out/.incomplete/idle-900MHz-r1.1")));

    const Outcome changed = bridge(campaign("  - {name: idle-600MHz-r1, load: idle}\n"));
    EXPECT_EQ(changed.status, 2);
    EXPECT_THAT(changed.err, HasSubstr("made with other settings"));
}

TEST_F(CampaignTest, RoundsTakeTurnsAcrossExperiments) {
    const Words words = campaign("  - {name: a, load: idle, repeats: 2}\n  - {name: b, load: idle}\norder: rounds\n");
    EXPECT_EQ(statuses(json_of(words + Words{"--dry-run"})), (Words{"a-r1 planned", "b planned", "a-r2 planned"}));
}

TEST_F(CampaignTest, ACoolDownRunsTheFanUntilTheTargetIsReached) {
    campaign("  - {name: idle, load: idle, cool_to: 53 C, cool_limit: 60 s}\n");
    ChildProcess child{
        {Words{program("soctwin-bridge"), "campaign", scratch.path("campaign.yaml"), "-o", scratch.path("out")} +
         board}};
    ASSERT_TRUE(eventually([&] { return board_file("sys/class/hwmon/hwmon0/pwm1") == "255"; }));
    EXPECT_FALSE(is_capture(scratch.path("out/idle")));
    std::filesystem::rename(scratch.write("temp", "52000"), scratch.path("board/sys/class/thermal/thermal_zone4/temp"));
    EXPECT_EQ(child.wait(), 0);
    const Trace trace = capture("out/idle");
    EXPECT_EQ(trace.find(ChannelKind::temperature, "gpu")->value.at(0), 52);
    EXPECT_EQ(trace.find(ChannelKind::utilization, "fan")->value.at(0), 0.2);
}

TEST_F(CampaignTest, CalibrateBoardFitsItsMicrobenchmarksAndNotItsChecks) {
    json_of(
        campaign("  - {name: arithmetic, load: arithmetic, devices: [big0, gpu], sizes: {items: 64}}\n"
                 "  - {name: toggle, load: toggle, devices: big0, sizes: {random_bits: 16}}\n"
                 "  - {name: launch, load: launch, devices: gpu}\n"
                 "  - {name: latency, load: latency, devices: [big0, gpu], sizes: {bytes: 2^24, steps: 1000}}\n"
                 "  - {name: stream, load: stream, devices: [big0, gpu], sizes: {n: 2^18}}\n"
                 "  - {name: check, role: check, load: latency, devices: big0, sizes: {bytes: 2^23}}\n"));
    EXPECT_GT(figure("arithmetic", "flops_per_s.gpu"), 0);
    EXPECT_EQ(figure("arithmetic", "threads.big"), 1);
    EXPECT_EQ(figure("toggle", "toggle_rate"), 0.25);
    std::map<std::string, double> fitted;
    const auto logs_fitted_in = [&](const std::string& folder) {
        const Json fit = parsed(soctwin(
            {"calibrate", "board", folder, "--platform", "odroid-xu3", "-o", "fitted.yaml", "--rehearsal", "--json"}));
        for (const Json& parameter : fit["parameters"]) fitted[parameter["name"]] = parameter["value"];
        return fit["logs"].size();
    };
    EXPECT_EQ(logs_fitted_in("out"), 5);
    // Alone, since this machine's bandwidth, being no XU3's, would pull at the latency.
    logs_fitted_in("out/latency");
    EXPECT_NEAR(fitted.at("devices.dram.latency") / figure("latency", "latency_s.big"), 1, 0.02);
    // The twin charges 100,000 cycles of each launch to its host.
    const double launch_s = figure("launch", "launch_s.gpu");
    EXPECT_NEAR(fitted.at("devices.gpu.launch_latency"), std::max(launch_s - 1e5 / 1.4e9, 0.0), 0.01 * launch_s);
}

TEST_F(CampaignTest, AUsersOwnMicrobenchmarkIsOneFileAndAFailureStopsNoOther) {
    scratch.write("own.yaml", "measure: {experiment: own, rate: {steps_per_s: n}}\nsizes: {n: 1024}\nsource: " +
                                  fixture("kernels/awkward.cl") +
                                  "\nbuffers: {x: {type: int, count: n}}\n"
                                  "launches: [{kernel: step_in_place, global: [n], args: [x]}]\n");
    const Outcome outcome = bridge(
        campaign("  - {name: absent, load: own.yaml, devices: gpu2}\n  - {name: own, load: own.yaml, devices: gpu}\n") +
        Words{"--json"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(statuses(Json::parse(outcome.out)), (Words{"absent failed", "own complete"}));
    EXPECT_GT(figure("own", "steps_per_s.gpu"), 0);
}

TEST_F(CampaignTest, MistakesAreFoundBeforeAnythingRuns) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"{name: b, load: straem, devices: big}", "did you mean 'stream'"},
        {"{name: b, load: heat, devices: [big, big1]}", "name each core once"},
        {"{name: b, load: idle, frequency: {big: 1550 MHz}}", "1500 MHz and 1600 MHz"},
        {"{name: a, load: idle}", "is taken"},
        {"{name: b, load: idle, repeats: 1000000}", "10000"},
    };
    for (const auto& [experiment, remedy] : cases) {
        const Outcome outcome = bridge(campaign("  - {name: a, load: idle}\n  - " + experiment + "\n"));
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("campaign.yaml:6"), HasSubstr(remedy)));
    }
    EXPECT_FALSE(std::filesystem::exists(scratch.path("out")));
}

}  // namespace
}  // namespace soctwin::test
