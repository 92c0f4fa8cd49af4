#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "tests/cli/commands.hpp"

namespace soctwin::test {
namespace {

using testing::HasSubstr;
namespace fs = std::filesystem;

class Sweep : public CommandTest {
protected:
    std::vector<std::string> sweep(const std::vector<std::string>& rest) const {
        std::vector<std::string> words{"sweep", fixture("synthetic-scenario.yaml")};
        words.insert(words.end(), rest.begin(), rest.end());
        return words;
    }

    /// With `soctwin` on the path.
    Outcome shell(const std::string& script) const {
        return run({"sh", "-c", "PATH=\"$0:$PATH\"; " + script, program("")}, scratch.folder());
    }

    const std::string grid = "soctwin sweep exynos5422 --vary frequency.big=1500MHz:2GHz --vary split.big=0:1:0.1";
};

TEST_F(Sweep, RowsFrontAndEffectsAreThoseWorkedOutByHand) {
    const auto json =
        json_of(sweep({"--vary", "frequency.cpu=all", "--vary", "workload.iterations=1,3", "-o", "out.csv"}));
    const std::vector<std::string> lines = split(scratch.read("out.csv"), '\n');
    ASSERT_EQ(lines.size(), 6U);
    EXPECT_THAT(lines[0],
                testing::StartsWith("frequency.cpu,workload.iterations,status,time_s,energy_j,peak_c,pareto,"));
    const std::vector<std::vector<double>> expected{{1, 1.5, 0}, {3, 4.5, 0}, {0.5, 1.25, 1}, {1.5, 3.75, 0}};
    for (std::size_t row = 0; row < expected.size(); ++row) {
        const std::vector<std::string> cells = split(lines[row + 1], ',');
        EXPECT_EQ(cells[2], "ok");
        EXPECT_NEAR(std::stod(cells[3]), expected[row][0], 1e-9);
        EXPECT_NEAR(std::stod(cells[4]), expected[row][1], 1e-9);
        EXPECT_EQ(std::stod(cells[6]), expected[row][2]);
    }
    EXPECT_NEAR(json["axes"][0]["effect"]["time"].get<double>(), 1, 1e-9);
    EXPECT_NEAR(json["axes"][0]["effect"]["energy"].get<double>(), 0.2, 1e-9);
    EXPECT_NEAR(json["axes"][1]["effect"]["time"].get<double>(), 2, 1e-9);
    EXPECT_FALSE(fs::exists(scratch.path("out.csv.journal")));
}

TEST_F(Sweep, EachPointsCommandGivesItsRow) {
    scratch.write("study/it's mine.yaml", "extends: polybench/gemm\niterations: 1\n");
    scratch.write(
        "study/a.yaml",
        "extends: exynos5422\nsplit: {big: 0.5, gpu: 0.5}\nsweep:\n  workload: [it's mine.yaml, polybench/mvt]\n"
        "  platform: {devices: {dram: {arbitration: [fair]}}}\n  per: workload\n  design:\n    cases:\n"
        "      stock: {}\n      more: {split.gpu: 0.8, ambient: 40 C}\n      sets: {devices: little+gpu}\n");
    const auto json = json_of({"sweep", "study/a.yaml", "--freq", "big=1GHz"});
    ASSERT_EQ(json["rows"].size(), 6U);
    EXPECT_EQ(json["fronts"].size(), 2U);
    EXPECT_THAT(json["rows"][1]["shares"].get<std::string>(), HasSubstr("big=0.2"));
    for (const auto& row : json["rows"]) {
        const Outcome again = shell(row["command"].get<std::string>() + " --json");
        ASSERT_EQ(again.status, 0) << row << again.err;
        EXPECT_EQ(nlohmann::json::parse(again.out)["energy_j"], row["energy_j"]);
    }
}

TEST_F(Sweep, AnyNumberOfWorkersWritesTheSameBytes) {
    ASSERT_EQ(
        shell(fmt::format("for j in 1 5; do {0} -j $j -o $j.csv && {0} -j $j -o $j.h5 || exit; done", grid)).status, 0);
    EXPECT_EQ(scratch.read("1.csv"), scratch.read("5.csv"));
    EXPECT_EQ(scratch.read("1.h5"), scratch.read("5.h5"));
}

TEST_F(Sweep, MpiRanksWriteTheSameBytesAndMustAgree) {
    if (!fs::exists(program("libsoctwin-mpi.so")) || shell("command -v mpirun").status != 0) GTEST_SKIP() << "no MPI";
    const std::string mpirun =
        "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1 mpirun ";
    const Outcome alone = shell(grid + " -o alone.csv --json");
    const Outcome ranks = shell(mpirun + "-n 3 " + grid + " -o ranks.csv --json");
    ASSERT_EQ(ranks.status, 0) << ranks.err;
    EXPECT_EQ(ranks.out, alone.out);
    EXPECT_EQ(scratch.read("ranks.csv"), scratch.read("alone.csv"));

    const Outcome mixed = shell(fmt::format("{0} -n 1 {1} : -n 1 {1} --no-throttle", mpirun, grid));
    EXPECT_NE(mixed.status, 0);
    EXPECT_THAT(mixed.err, HasSubstr("rank 1 read another sweep"));
}

TEST_F(Sweep, ResumingAfterAKillKeepsEveryRowAndRepeatsNone) {
    const std::string command = grid + " --vary ambient=20C:34C:1C -j 2 -o ";
    scratch.write("out.csv", "status,pareto");
    shell(command +
          "out.csv & until [ \"$(cat out.csv.journal | wc -l)\" -gt 20 ] || ! kill -0 $!; do sleep 0.01; done; kill -9 "
          "$!; wait");
    EXPECT_EQ(scratch.read("out.csv"), "status,pareto");
    const std::string journal = scratch.read("out.csv.journal");
    EXPECT_THAT(shell(command + "out.csv").err, HasSubstr("add --resume"));
    EXPECT_THAT(shell(command + "out.csv --resume --no-throttle").err, HasSubstr("another scenario"));

    // The link keeps the journal after the sweep has deleted it.
    fs::create_hard_link(scratch.path("out.csv.journal"), scratch.path("kept"));
    ASSERT_EQ(shell(command + "out.csv --resume && " + command + "whole.csv").status, 0);
    EXPECT_EQ(scratch.read("out.csv"), scratch.read("whole.csv"));
    const std::string kept = scratch.read("kept");
    EXPECT_TRUE(starts_with(kept, journal.substr(0, journal.rfind('\n'))));
    EXPECT_EQ(std::count(kept.begin(), kept.end(), '\n'), 1 + 6 * 11 * 15);
}

TEST_F(Sweep, APointThatFailsIsARowWithItsCause) {
    const auto json =
        json_of(sweep({"--vary", "platform.devices.cpu.power.base=1W,900W,-1W", "--vary", "time_limit=1h,1ms"}));
    EXPECT_EQ(json["statuses"], (nlohmann::json{{"ok", 1}, {"runaway", 1}, {"invalid", 4}}));
    EXPECT_THAT(json["rows"][2]["cause"].get<std::string>(), HasSubstr("thermal runaway"));
    EXPECT_TRUE(json["rows"][2]["time_s"].is_null());
    EXPECT_THAT(json["rows"][4]["cause"].get<std::string>(), HasSubstr("'-1W' is out of range"));
    EXPECT_EQ(soctwin(sweep({"--vary", "platform.devices.cpu.power.base=900W"})).status, 1);
}

TEST_F(Sweep, WarnsOfAnAxisThatChangesNothing) {
    for (const std::string design : {"--jobs=1", "--samples=20"}) {
        const Outcome outcome = soctwin(sweep({"--vary", "frequency.cpu=all", "--vary", "frequency.dram=all", design}));
        EXPECT_THAT(outcome.err, HasSubstr("varying 'frequency.dram' changes nothing"));
        EXPECT_THAT(outcome.err, testing::Not(HasSubstr("frequency.cpu")));
        EXPECT_THAT(outcome.out, HasSubstr("Pareto front"));
    }
}

TEST_F(Sweep, WarnsOfARangeWithOneValueAndGivesItNoEffect) {
    const Outcome outcome = soctwin(sweep({"--vary", "ambient=2:2:8"}));
    EXPECT_THAT(outcome.err, HasSubstr("FIRST:LAST:STEP"));
    EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("1 point of a grid"), testing::Not(HasSubstr("matters"))));
}

TEST_F(Sweep, ShowsAPointThatASampleRepeatsOnce) {
    EXPECT_THAT(soctwin(sweep({"--vary", "ambient=20", "--samples=5"})).out,
                testing::AllOf(HasSubstr("energy: 1 point\n"), testing::Not(HasSubstr("matters"))));
}

TEST_F(Sweep, TakesAnAxisForPerAsTablesPrintIt) {
    const Outcome outcome =
        soctwin(sweep({"--vary", "platform.devices.cpu.power.base=1W,2W", "--per", "cpu.power.base"}));
    EXPECT_THAT(outcome.out, HasSubstr("each platform.devices.cpu.power.base"));
}

TEST_F(Sweep, UsersTextCannotBecomeAFormula) {
    soctwin(sweep({"--vary", "name='=1+2','@x,y',-cmd", "--vary", "ambient=-5", "-o", "out.csv"}));
    EXPECT_THAT(scratch.read("out.csv"),
                testing::AllOf(HasSubstr("\n'=1+2,-5,ok"), HasSubstr("\n\"'@x,y\",-5"), HasSubstr("\n'-cmd,")));
}

TEST_F(Sweep, RefusesBadAxesBeforeItStarts) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{}, "nothing to vary"},
        {{"--vary", "ambeint=20,30"}, "did you mean 'ambient'"},
        {{"--vary", "ambient=20:30"}, "has no step"},
        {{"--vary", "ambient=30:20:1"}, "never leads"},
        {{"--vary", "ambient=20C:30W:1"}, "different things"},
        {{"--vary", "ambient=all"}, "no list of all values"},
        {{"--vary", "devices.cpu.cores=1,2"}, "are under platform.devices"},
        {{"--vary", "platform.devices.cpuu.cores=1,2"}, "correct the device's name"},
        {{"--vary", "ambient=20,,30"}, "is empty"},
        {{"--vary", "ambient=20", "--vary", "ambient=30"}, "varied twice"},
        {{"--vary", "ambient=0:1:1e-300"}, "limit is 10000000 points"},
        {{"--vary", "ambient=0:99:0.001", "--vary", "split.cpu=0:1:0.0001"}, "99001 x 10001"},
        {{"--vary", "ambient=20,30", "--samples", "1e12"}, "out of range"},
        {{"--vary", "ambient=20,30", "--per", "ambeint"}, "is not an axis"},
        {{"--vary", "ambient=20,30", "--uncertainty", "10"}, "states a standard error"}};
    for (auto [words, message] : cases) {
        words.insert(words.end(), {"-o", "out.csv"});
        EXPECT_THAT(refusal_of(sweep(words)), HasSubstr(message));
    }
    EXPECT_THAT(refusal_of(sweep({"--vary", "ambient=20", "-o", "out.yaml"})), HasSubstr("out.csv or out.h5"));
    EXPECT_TRUE(fs::is_empty(scratch.folder()));
}

TEST_F(Sweep, EveryShippedStudyRuns) {
    for (const auto& file : fs::directory_iterator{source_dir() / "configs/sweeps"}) {
        std::vector<std::string> words{"sweep", file.path(), "--samples", "24"};
        // Its own runs take minutes.
        if (file.path().stem() == "npu-size") words.insert(words.end(), {"--duration", "1s"});
        const auto json = json_of(words);
        EXPECT_EQ(json["statuses"], (nlohmann::json{{"ok", 24}})) << file.path();
    }
    const auto whole =
        json_of({"sweep", source_dir() / "configs/sweeps/syrk-1680.yaml", "--set", "workload.iterations=1"});
    EXPECT_EQ(whole["points"], 12 * 7 * 20);
}

TEST_F(Sweep, IntervalsAreThoseThatSimulateGives) {
    const auto row = json_of({"sweep", "exynos5422", "--vary", "ambient=40C", "--uncertainty", "20"})["rows"][0];
    const auto alone = json_of({"simulate", "exynos5422", "--set", "ambient=40C", "--uncertainty", "20"});
    EXPECT_EQ(row["energy_low_j"], alone["uncertainty"]["energy_j"]["low"]);
    EXPECT_LT(row["energy_low_j"], row["energy_high_j"]);
    EXPECT_EQ(row["outside_calibration"], "ambient");
    EXPECT_THAT(soctwin({"simulate", "exynos5422", "--set", "workload.sizes.n=512"}).out,
                testing::AllOf(HasSubstr("assumed numbers"), HasSubstr("workload.sizes.n was set to 512")));
    EXPECT_EQ(json_of({"simulate", "exynos5422"})["trust"]["outside"].size(), 0U);
}

using Optimize = Sweep;

TEST_F(Optimize, PrintsGainsAndCommandsThatGiveItsFigures) {
    const auto json =
        json_of({"optimize", fixture("synthetic-scenario.yaml"), "--objective", "time", "--model", "all"});
    EXPECT_EQ(json["best"]["frequency_mhz"]["cpu"], 1000);
    EXPECT_NEAR(json["baselines"]["cpu_alone"]["gain"].get<double>(), 1 - 0.334 / 0.5, 1e-3);
    EXPECT_NEAR(json["baselines"]["gpu_alone"]["gain"].get<double>(), 1 - 0.334, 1e-3);
    EXPECT_THAT(json["bridge_command"].get<std::string>(), HasSubstr("--freq cpu=1000MHz,gpu=500MHz"));
    ASSERT_EQ(json["models"].size(), 5U);
    for (const auto& model : json["models"]) EXPECT_NEAR(model["split"]["cpu"].get<double>(), 2.0 / 3, 0.003) << model;

    scratch.write("s.yaml", "extends: exynos5422\nworkload: polybench/atax\ngovernor: {big: powersave}\n");
    for (const std::string flag : {"--per-kernel", "--no-throttle", "--split=dynamic"}) {
        const auto best =
            json_of({"optimize", "s.yaml", "--objective", "ed2p", "--devices", "little,big,gpu", flag})["best"];
        const Outcome again = shell(best["command"].get<std::string>() + " --json");
        ASSERT_EQ(again.status, 0) << best << again.err;
        EXPECT_EQ(nlohmann::json::parse(again.out)["time_s"], best["time_s"]) << best;
    }
}

TEST_F(Optimize, KeepsWhatIsTypedAndSaysWhenLimitsCannotBeMet) {
    EXPECT_EQ(json_of({"optimize", "exynos5422", "--freq", "gpu=177MHz"})["best"]["frequency_mhz"]["gpu"], 177);
    EXPECT_EQ(json_of({"optimize", "exynos5422", "--deadline", "1s"}, 1)["best"]["meets_limits"], false);
    EXPECT_THAT(refusal_of({"optimize", "exynos5422", "--objective", "speed"}), HasSubstr("ed2p"));
    EXPECT_THAT(refusal_of({"optimize", "exynos5422", "--max-power", "3"}), HasSubstr("has no unit"));
    EXPECT_THAT(refusal_of({"optimize", "exynos5422", "--model", "optic", "--devices", "little,big"}),
                HasSubstr("one CPU and one GPU"));
}

TEST_F(Optimize, ChoosesATaskGraphsClocksAsASweepDoes) {
    scratch.write("s.yaml", "platform: odroid-xu3\nworkload: apps/camera\n");
    const auto swept = json_of({"sweep", "s.yaml", "--vary", "frequency.big=all", "--vary", "frequency.gpu=all"});
    const auto best = json_of({"optimize", "s.yaml", "--objective", "edp"})["best"];
    const auto& reference = swept["best"]["edp"];
    EXPECT_LE(best["edp"].get<double>(),
              1.005 * reference["time_s"].get<double>() * reference["energy_j"].get<double>());
    EXPECT_EQ(nlohmann::json::parse(shell(best["command"].get<std::string>() + " --json").out)["time_s"],
              best["time_s"]);
}

TEST_F(Optimize, ClassifyGivesTheIndicatorsWorkedOutByHand) {
    const auto json = json_of({"classify", fixture("synthetic-scenario.yaml")});
    EXPECT_NEAR(json["corun_indicator"].get<double>(), 0.35 / 0.5, 1e-6);
    EXPECT_NEAR(json["device_indicator"].get<double>(), -1, 1e-6);
    EXPECT_EQ(json["class"], "co-run-friendly");
    EXPECT_THAT(refusal_of({"classify", "exynos5422", "--devices", "little,big"}),
                HasSubstr("no device in use is a gpu"));
}

}  // namespace
}  // namespace soctwin::test
