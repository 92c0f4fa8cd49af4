#include <fmt/core.h>

#include <cmath>

#include "common/files/text_file.hpp"
#include "common/text/quantity_text.hpp"
#include "common/yaml/load.hpp"
#include "tests/cli/commands.hpp"

namespace soctwin::test {
namespace {

using testing::HasSubstr;

class Calibration : public CommandTest {
protected:
    /// A synthetic log from the one-node closed form: 8 K/W and 5 J/K in air at 22 C, read in whole degrees.
    void write_heat_log(const std::string& name, double period_s, double high_w) const {
        std::string text = "time_s,Power (W),temp_c\n";
        double rise_k = 8;
        for (int row = 0; row < 1500; ++row) {
            const double power_w = std::fmod(0.5 * row, period_s) < period_s / 2 ? 1 : high_w;
            rise_k += (8 * power_w - rise_k) * (1 - std::exp(-0.5 / 40));
            text += fmt::format("{},{},{}\n", 0.5 * row, power_w, std::round(22 + rise_k));
        }
        scratch.write(name, text);
    }

    static nlohmann::json check_named(const nlohmann::json& report, const std::string& name) {
        for (const auto& check : report["checks"]) {
            if (check["name"] == name) return check;
        }
        ADD_FAILURE() << "there is no check " << name;
        return {};
    }

    void fit_a_board_and_write_its_suite() const {
        write_heat_log("fit.csv", 300, 5);
        write_heat_log("check.csv", 130, 4);
        ASSERT_EQ(soctwin({"calibrate", "board", "fit.csv", "-o", "board.yaml"}).status, 0);
        scratch.write("suite.yaml",
                      "platform: board.yaml\nchecks:\n"
                      "  heat: {log: check.csv, limits: {temperature_rmse: 3 K}}\n");
    }
};

TEST_F(Calibration, ATwinBuiltFromOneLogPredictsAnotherAndSimulates) {
    fit_a_board_and_write_its_suite();
    const auto sensors = json_of({"compare", "check.csv", "--platform", "board.yaml"})["sensors"];
    ASSERT_EQ(sensors.size(), 1U);
    // Rounding to whole degrees alone leaves 0.29 K.
    EXPECT_LT(sensors.front()["rmse_c"], 0.45);
    EXPECT_THAT(scratch.read("board.yaml"), testing::AllOf(HasSubstr("sha256"), HasSubstr("error:")));
    EXPECT_GT(json_of({"simulate", "--platform", "board.yaml", "--workload", "polybench/2dconv"})["time_s"], 0);
}

TEST_F(Calibration, AHeatUpFromColdUnderOneLoadIsFitted) {
    std::string text = "time_s,power_w,temp_c\n";
    for (int row = 0; row < 1200; ++row)
        text += fmt::format("{},4,{:.2f}\n", 0.1 * row, 65 - 40 * std::exp(-row / 200.0));
    scratch.write("step.csv", text);
    EXPECT_LT(json_of({"calibrate", "board", "step.csv", "-o", "board.yaml"})["logs"][0]["rmse_c"], 1);
}

TEST_F(Calibration, WhatALogLacksIsNeitherInventedNorScored) {
    fit_a_board_and_write_its_suite();
    std::string no_power = "time_s,Power (W),temp_c\n";
    std::string no_readings = no_power;
    for (int row = 0; row < 200; ++row) {
        no_power += fmt::format("{},{},{}\n", row, row < 60 ? "1" : "", 30 + std::max(row - 60, 0) / 4);
        no_readings += fmt::format("{},1,{}\n", row, row < 2 ? "30" : "");
    }
    scratch.write("no-power.csv", no_power);
    scratch.write("no-readings.csv", no_readings);
    EXPECT_THAT(soctwin({"compare", "no-power.csv", "--platform", "board.yaml"}).err, HasSubstr("ends at 59 s"));
    EXPECT_LT(json_of({"compare", "no-power.csv", "--platform", "board.yaml"})["sensors"].front()["rmse_c"], 1);
    EXPECT_THAT(refusal_of({"compare", "no-readings.csv", "--platform", "board.yaml"}), HasSubstr("first 2 s"));
}

TEST_F(Calibration, OnlyWhatWasValidatedStatesAnError) {
    const auto stated = [&](const std::string& flag, const std::string& value) {
        return json_of({"simulate", "exynos5422", flag, value})["trust"]["time_error"];
    };
    const yaml::Node recorded = yaml::load(source_dir() / "results/accuracy.yaml");
    const double held_out = parse_quantity(recorded.find("coexecution/time")->find("error")->text, Dimension::number);
    EXPECT_NEAR(stated("--freq", "big=2GHz").get<double>(), held_out, 0.002);
    EXPECT_TRUE(stated("--split", "little=0.5,gpu2=0.5").is_null());
    EXPECT_TRUE(stated("--set", "workload.sizes.n=128").is_null());
    EXPECT_TRUE(stated("--platform", "odroid-xu4").is_null());
}

TEST_F(Calibration, ASuiteGuardsItsRecordedFigures) {
    fit_a_board_and_write_its_suite();
    auto report = json_of({"validate", "--suite", "suite.yaml", "--update-baseline"});
    EXPECT_EQ(check_named(report, "heat/temperature_rmse")["status"], "pass");
    EXPECT_EQ(soctwin({"validate", "--suite", "suite.yaml"}).status, 0);

    // Still within its limit, but worse than what was recorded.
    report = json_of({"validate", "--suite", "suite.yaml", "--set", "platform.environment.ambient=24C"}, 1);
    EXPECT_LT(check_named(report, "heat/temperature_rmse")["error"], 3);
    EXPECT_EQ(check_named(report, "heat/temperature_rmse")["status"], "fail");
}

TEST_F(Calibration, ALogThatShowsNothingIsRefusedAndTheEarlierFileStays) {
    scratch.write("board.yaml", "devices: {}");
    scratch.write("short.csv", "time_s,Power (W),temp_c\n0,1,40\n1,1,40\n");
    EXPECT_THAT(refusal_of({"calibrate", "board", "short.csv", "-o", "board.yaml"}), HasSubstr("determine nothing"));
    write_heat_log("fit.csv", 300, 5);
    EXPECT_THAT(refusal_of({"calibrate", "board", "fit.csv", "-o", "board.yaml", "--only", "thermal.lnks"}),
                HasSubstr("thermal.links"));
    EXPECT_EQ(scratch.read("board.yaml"), "devices: {}");
}

TEST_F(Calibration, FactorsFromOneSyntheticRunOnEachDevicePredictASplit) {
    const std::vector<std::string> board{"simulate", "--platform", "odroid-xu3-cooled", "--workload"};
    scratch.write("true.yaml",
                  "extends: polybench/syrk\n"
                  "corrections: {optic-2018: {cpu: {compute: 2.5}, gpu: {compute: 1.1}}}\n");
    const auto simulate = [&](const std::string& workload, const std::string& shares, const std::string& output) {
        std::vector<std::string> words = board;
        words.insert(words.end(), {workload, "--split", shares, "-o", output});
        return json_of(words)["time_s"].get<double>();
    };
    simulate("true.yaml", "big=1", "cpu.h5");
    simulate("true.yaml", "gpu=1", "gpu.h5");
    json_of({"calibrate", "workload", "cpu.h5", "gpu.h5", "--workload", "polybench/syrk", "--platform",
             "odroid-xu3-cooled", "-o", "fitted.yaml"});
    const double true_s = simulate("true.yaml", "big=0.4", "split.h5");
    EXPECT_NEAR(simulate("fitted.yaml", "big=0.4", "a.h5") / true_s, 1, 0.02);
    EXPECT_GT(std::abs(simulate("polybench/syrk", "big=0.4", "b.h5") / true_s - 1), 0.1);
}

TEST_F(Calibration, EachDriveReproducesTheTwinsOwnTraceAndShowsAChangedBoard) {
    // Rounded readings would hide a small error, or blow it up to a whole degree.
    const std::string exact = "platform.thermal.sensing.step=0";
    json_of({"simulate", "exynos5422", "--platform", "odroid-xu3-cooled", "--split", "big=1", "--set", exact, "-o",
             "run.h5"});
    for (const char* drive : {"power", "load", "scenario"}) {
        std::vector<std::string> words{"compare", "run.h5", "--platform", "odroid-xu3-cooled",
                                       "--drive", drive,    "--set",      exact};
        EXPECT_LT(json_of(words)["sensors"]["big1"]["rmse_c"], 0.01) << drive;
        words.insert(words.end(), {"--set", "thermal.links.package-board.resistance=12K/W"});
        EXPECT_GT(json_of(words)["sensors"]["big1"]["rmse_c"], 3) << drive;
    }
    EXPECT_NEAR(json_of({"compare", "run.h5", "--platform", "odroid-xu3-cooled"})["time"]["error"], 0, 1e-3);
}

TEST_F(Calibration, TheShippedTwinHoldsItsRecordedAccuracy) {
    // With the data at hand, no check may go missing unnoticed.
    const bool has_data = data_set("xu3-blanco-rails").has_value();
    const auto report = has_data ? json_of({"validate", "--require-all"}) : json_of({"validate"});
    for (const auto& check : report["checks"]) {
        EXPECT_NE(check["status"], "fail") << check;
        EXPECT_TRUE(check["status"] == "skipped" || check["recorded"].is_number()) << check;
        const bool is_worse = check["baseline"].is_number() && check["error"] > check["baseline"];
        EXPECT_EQ(check["status"] == "loses", is_worse) << check;
        if (check["status"] == "skipped") fmt::print("skipped: {}\n", check["name"].get<std::string>());
    }
    EXPECT_EQ(check_named(report, "coexecution/share-published")["status"], "pass");
    EXPECT_EQ(check_named(report, "servers/busy-host")["status"], "misses");
    // The corrections were fitted to these very times, so with them the error would be near 0.
    if (const auto source = check_named(report, "source/time"); source["status"] != "skipped") {
        EXPECT_GT(source["error"], 0.1);
    }
}

TEST_F(Calibration, ADetunedPlatformFails) {
    const auto report =
        json_of({"validate", "--only", "published", "--set", "platform.thermal.links.board-air.resistance=1K/W"}, 1);
    EXPECT_EQ(check_named(report, "published/syrk-cpu-1900")["status"], "fail");
}

TEST_F(Calibration, ACheckWithoutItsDataSaysWhereToGetIt) {
    const auto check = check_named(json_of({"validate", "--only", "xu3", "--data", "."}), "xu3/temperature");
    EXPECT_EQ(check["status"], "skipped");
    EXPECT_THAT(check["note"].get<std::string>(),
                testing::AllOf(HasSubstr("userland_dvfs_gov"), HasSubstr("commit"), HasSubstr("sha256")));
}

TEST_F(Calibration, TheRefitGivesTheShippedFilesBack) {
    const auto data = data_set("xu3-blanco-rails");
    if (!data) GTEST_SKIP() << "needs the measured data sets";
    for (const char* folder : {"configs", "workloads"}) {
        std::filesystem::copy(source_dir() / folder, scratch.path(folder), std::filesystem::copy_options::recursive);
    }
    const std::string home = "SOCTWIN_HOME=" + scratch.folder().string();
    ASSERT_EQ(run({"env", home, program("soctwin"), "calibrate", "shipped"}).status, 0);
    for (const std::string board : {"exynos5422", "odroid-xu4", "raspberry-pi-3b-plus"}) {
        const auto records_in = [&](const std::filesystem::path& root) {
            const std::string text = read_text_file(root / "configs/platforms" / (board + ".yaml"), 1U << 20U);
            return text.substr(text.rfind("\n  data:"));
        };
        EXPECT_EQ(records_in(scratch.folder()), records_in(source_dir())) << board;
    }
    // SYRK, below, hardly shows this constant.
    const std::string refitted_soc = read_text_file(scratch.path("configs/platforms/exynos5422.yaml"), 1U << 20U);
    EXPECT_THAT(refitted_soc, testing::ContainsRegex("call_cycles: .fitted: 3[0-9][0-9],"));
    for (const char* board : {"odroid-xu3-fanless", "odroid-xu3", "odroid-xu4"}) {
        const auto shipped = json_of({"simulate", "exynos5422", "--platform", board, "--freq", "big=2GHz"});
        const auto refitted = nlohmann::json::parse(
            run({"env", home, program("simulate"), "exynos5422", "--platform", board, "--freq", "big=2GHz", "--json"})
                .out);
        for (const char* key : {"time_s", "energy_j"}) {
            EXPECT_NEAR(refitted[key].get<double>() / shipped[key].get<double>(), 1, 0.02) << board << ' ' << key;
        }
    }
}

}  // namespace
}  // namespace soctwin::test
