#include "sim/optimize/optimizer.hpp"

#include "sim/optimize/forecast.hpp"
#include "tests/sim/scenarios.hpp"

namespace soctwin::test {
namespace {

const std::vector<DeviceId> both{synthetic_cpu, synthetic_gpu};

/// All the work takes 1 J on the GPU or at 1 GHz, and 0.25 J at 500 MHz. The base draws 0.5 W throughout.
Choice best_on_two_voltages(const Goal& goal, const SearchSpace& space = {both}) {
    return optimize(synthetic({"platform.devices.cpu.operating_points=[[500 MHz, 0.5 V], [1 GHz, 1 V]]"}), goal, space)
        .best;
}

void expect_choice(const Choice& choice, std::size_t cpu_point, double cpu_share, double time_s, double energy_j) {
    EXPECT_EQ(choice.setting.points[synthetic_cpu_clock], cpu_point);
    EXPECT_NEAR(choice.result.devices.at("cpu").share, cpu_share, 0.003);
    EXPECT_NEAR(choice.result.time_s, time_s, 0.003);
    EXPECT_NEAR(choice.result.energy_j, energy_j, 0.003);
}

TEST(Optimizer, FindsEachObjectivesOptimumWorkedOutByHand) {
    expect_choice(best_on_two_voltages({Objective::time}), 1, 2.0 / 3, 0.334, 1.167);
    expect_choice(best_on_two_voltages({Objective::ed2p}), 1, 2.0 / 3, 0.334, 1.167);
    expect_choice(best_on_two_voltages({Objective::energy}), 0, 1, 1, 0.75);
}

TEST(Optimizer, StopsAtEachLimit) {
    expect_choice(best_on_two_voltages({Objective::energy, {}, {}, Seconds{0.8001}}), 0, 0.8, 0.8, 0.8);
    expect_choice(best_on_two_voltages({Objective::time, {}, Watts{2}}), 0, 0.5, 0.5, 0.875);
    // With share s at 500 MHz the power is (1 - 0.25 s) / s.
    expect_choice(best_on_two_voltages({Objective::time, {}, Watts{1.0001}}), 0, 0.8, 0.8, 0.8);
    // A joule warms the die by nearly 1 K.
    expect_choice(best_on_two_voltages({Objective::time, Celsius{21}}), 0, 0.5, 0.5, 0.875);

    const Goal impossible{Objective::energy, {}, {}, Seconds{0.1}};
    const Choice nearest = best_on_two_voltages(impossible);
    EXPECT_FALSE(impossible.is_met_by(nearest.score()));
    EXPECT_NEAR(nearest.result.time_s, 0.334, 1e-3);
}

TEST(Optimizer, LeavesAloneWhatIsPinned) {
    expect_choice(best_on_two_voltages({Objective::energy}, {both, {synthetic_cpu_clock}}), 1, 2.0 / 3, 0.334, 1.167);
    expect_choice(best_on_two_voltages({Objective::time}, {{synthetic_cpu}, {}, true}), 1, 1, 0.5, 1.25);
}

TEST(Optimizer, GivesEachKernelItsOwnShare) {
    const std::string launch = ", global: [1000], local: [1], demand: {flops: 999999}}";
    const Scenario scenario = synthetic(
        {"workload.launches=[{kernel: a" + launch + ", {kernel: b" + launch + "]",
         "workload.corrections.default={gpu: {kernels: {a: {compute: 4}}}, cpu: {kernels: {b: {compute: 8}}}}"});
    const Choice own = optimize(scenario, {}, {both, {}, false, true}).best;
    EXPECT_NEAR(own.result.time_s, 1 / (2 + 0.25) + 1 / (0.25 + 1), 0.005);
    EXPECT_NEAR(own.setting.kernel_shares.at("b")[synthetic_cpu], 0.2, 0.003);
    // One share s for both costs 4 (1 - s) + 4 s anywhere between the two kernels' own.
    EXPECT_NEAR(optimize(scenario, {}, {both}).best.result.time_s, 4, 0.01);
}

TEST(Optimizer, ChoosesTheSharesOfATaskGraph) {
    const std::string kernel =
        "workload: {launches: [{kernel: k, global: [1000], local: [1], demand: {flops: 999999}}]}";
    const auto best_for = [&](const std::string& tasks, Objective objective) {
        return optimize(synthetic({"platform.devices.cpu.operating_points=[[500 MHz, 0.5 V], [1 GHz, 1 V]]",
                                   "split=balanced", "workload={applications: {app: {tasks: {" + tasks + "}}}}"}),
                        {objective}, {both})
            .best;
    };
    expect_choice(best_for("a: {" + kernel + "}", Objective::time), 1, 2.0 / 3, 0.334, 1.167);
    expect_choice(best_for("a: {" + kernel + "}", Objective::energy), 0, 1, 1, 0.75);
    // A balanced split would use the GPU too, which costs more energy.
    expect_choice(best_for("a: {" + kernel + "}, b: {" + kernel + ", after: a}", Objective::energy), 0, 1, 2, 1.5);
}

TEST(Optimizer, TheGpuAloneHasTheHostAtItsBestClockToo) {
    const Scenario scenario = exynos({"workload=polybench/2dconv", "split=balanced", "devices=[little, gpu]"});
    const Baselines baselines = find_baselines(scenario, Objective::energy, {scenario.devices});
    const ClockId host = device_of(scenario.platform, "little").clock;
    EXPECT_LT(baselines.gpu_alone.value().setting.points[host], scenario.platform.clocks[host].top());
}

TEST(Optimizer, AvoidsSettingsThatShutTheBoardDown) {
    const Scenario scenario =
        synthetic({"workload.iterations=40",
                   "platform.thermal.zones.z={sensors: die, trips: {off: {temperature: 43 C, critical: true}}}"});
    EXPECT_EQ(try_setting(scenario, {scenario.conditions.requested_points, {2.0 / 3, 1.0 / 3, 0}}).result.status,
              "shutdown");
    // 2.5 W for 20 s end at 41.6 C.
    EXPECT_LE(optimize(scenario, {}, {both}).best.score().time_s, 20.001);
}

/// The search skips what the forecast rules out, so a change to the twin's models must reach the forecast too.
TEST(Optimizer, TheForecastFollowsTheTwinWhileNothingThrottles) {
    for (const std::string name : {"2dconv", "2mm", "atax", "corr", "gesummv"}) {
        const Scenario scenario = exynos({"workload=polybench/" + name, "frequency.big=800 MHz"});
        const Setting setting{scenario.conditions.requested_points, {0.125, 0.25, 0.625, 0, 0}};
        const Score forecast = Forecast{scenario}.of(setting);
        const Score run = try_setting(scenario, setting).score();
        EXPECT_NEAR(forecast.time_s / run.time_s, 1, 0.01) << name;
        EXPECT_NEAR(forecast.energy_j / run.energy_j, 1, 0.03) << name;
        EXPECT_NEAR(forecast.peak_c, run.peak_c, 4) << name;
    }
}

TEST(Optimizer, MatchesAnExhaustiveSweepOnTheThrottlingBoard) {
    for (const std::string name : {"2mm", "mvt"}) {
        const Scenario scenario =
            exynos({"workload=polybench/" + name, "workload.iterations=10", "start=70 C", "split=balanced"});
        const SearchSpace space{scenario.devices, {device_of(scenario.platform, "gpu").clock}};
        const ClockId big = device_of(scenario.platform, "big").clock;
        std::vector<Score> swept;
        Setting setting{scenario.conditions.requested_points};
        for (setting.points[big] = 5; setting.points[big] < 19; ++setting.points[big]) {
            for (int percent = 0; percent <= 60; ++percent) {
                setting.shares = {0, percent / 100.0, 1 - percent / 100.0, 0, 0};
                swept.push_back(try_setting(scenario, setting).score());
            }
        }
        for (const Objective objective : all_objectives) {
            double least = HUGE_VAL;
            for (const Score& score : swept) least = std::min(least, score.cost(objective));
            EXPECT_LE(optimize(scenario, {objective}, space).best.score().cost(objective), 1.005 * least)
                << name << " " << name_of(objective);
        }
    }
}

TEST(Optimizer, ADeviceThatGetsNoWorkGroupHasNoShare) {
    const Scenario scenario =
        test::exynos({"workload={launches: [{kernel: k, global: [64], local: [64], demand: {flops: 1}}]}"});
    const Shares shares = optimize(scenario, {}, {scenario.devices}).best.setting.shares;
    EXPECT_EQ(*std::max_element(shares.begin(), shares.end()), 1);
}

}  // namespace
}  // namespace soctwin::test
