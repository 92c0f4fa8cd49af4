#include <fmt/core.h>

#include <sstream>

#include "common/files/text_file.hpp"
#include "common/text/strings.hpp"
#include "tests/cli/commands.hpp"

namespace soctwin::test {
namespace {

using testing::HasSubstr;

class SocCommands : public CommandTest {
protected:
    std::string synthetic_blob() const {
        EXPECT_EQ(
            run({"/usr/bin/env", "dtc", "-q", "-o", scratch.path("board.dtb"), fixture("synthetic-board.dts")}).status,
            0);
        return scratch.read("board.dtb");
    }

    /// Like "big 2x3, gpu 2": each CPU's cores and operating points, and each GPU's operating points.
    std::string shape_of(const std::string& platform) const {
        const nlohmann::json shown = json_of({"platform", "show", platform});
        std::vector<std::string> devices;
        for (const auto& [name, device] : shown["devices"].items()) {
            if (device["kind"] == "cpu")
                devices.push_back(
                    fmt::format("{} {}x{}", name, device["cores"].get<int>(), device["frequencies_mhz"].size()));
            if (device["kind"] == "gpu")
                devices.push_back(fmt::format("{} {}", name, device["frequencies_mhz"].size()));
        }
        return join(devices);
    }
};

/// The largest difference between the numbers of two files, whose other words must be the same.
double furthest_apart(const std::string& ours, const std::string& theirs) {
    std::istringstream first{ours};
    std::istringstream second{theirs};
    double furthest = 0;
    std::string word;
    for (std::string other; second >> other;) {
        if (!(first >> word)) return INFINITY;
        if (std::isdigit(static_cast<unsigned char>(other[0])) == 0) {
            EXPECT_EQ(word, other);
        } else {
            furthest = std::max(furthest, std::abs(std::stod(word) - std::stod(other)));
        }
    }
    return first >> word ? INFINITY : furthest;
}

TEST_F(SocCommands, ThermalWritesHotSpotsFiles) {
    const auto excerpt = [&](const std::string& name) { return fixture("hotspot-excerpt/" + name); };
    const auto thermal = [&](const std::string& power, const std::string& flag, const std::string& file) {
        return std::vector<std::string>{
            "thermal", "--floorplan", excerpt("soc.flp"), "--power", excerpt(power), "--config", excerpt("soc.config"),
            flag,      file};
    };
    EXPECT_EQ(json_of(thermal("steps.ptrace", "-o", "t.ttrace"))["rows"], 160);
    EXPECT_LT(furthest_apart(scratch.read("t.ttrace"), read_file(excerpt("out/steps_cold.ttrace"), 1 << 20)), 0.05);
    json_of(thermal("coexec.ptrace", "--steady", "t.steady"));
    EXPECT_LT(furthest_apart(scratch.read("t.steady"), read_file(excerpt("out/coexec.steady"), 1 << 20)), 0.0101);
    EXPECT_NEAR(json_of(thermal("coexec.ptrace", "--init", "t.steady"))["blocks"]["big0"]["last_c"], 376.59 - 273.15,
                0.02);
}

TEST_F(SocCommands, ThermalReportsGapsOverlapsAndUnknownKeys) {
    scratch.write("p.ptrace", "a b\n5 0\n");
    const auto with_b_at = [&](const std::string& left, const std::string& config = "-r_convec 1\n") {
        scratch.write("d.flp", "a 0.002 0.002 0 0\nb 0.002 0.002 " + left + " 0\n");
        scratch.write("c.config", config);
        return std::vector<std::string>{"thermal", "-f", "d.flp", "-p", "p.ptrace", "-c", "c.config"};
    };
    const double touching = json_of(with_b_at("0.002"))["blocks"]["b"]["steady_c"];
    EXPECT_EQ(soctwin(with_b_at("0.002")).err, "");
    EXPECT_THAT(soctwin(with_b_at("0.002002")).err,
                HasSubstr("d.flp:1: a gap of 2 um lies between 'a' and 'b'; it is taken as closed"));
    EXPECT_NEAR(json_of(with_b_at("0.002002"))["blocks"]["b"]["steady_c"], touching, 0.01);
    EXPECT_THAT(soctwin(with_b_at("0.003")).err, HasSubstr("no heat crosses it"));
    EXPECT_THAT(refusal_of(with_b_at("0.0019")), HasSubstr("d.flp:2: the blocks 'b' and 'a' overlap by 100 um x 2 mm"));
    EXPECT_THAT(refusal_of(with_b_at("0.002", "-r_convect 4\n")),
                HasSubstr("c.config:1: unknown key 'r_convect'; did you mean 'r_convec'"));
    EXPECT_THAT(refusal_of(with_b_at("0.002", "-model_type grid\n")), HasSubstr("set it to block"));
    EXPECT_THAT(refusal_of(with_b_at("0.002", "-ambient 25\n")), HasSubstr("ambient in kelvin: '25' is out of range"));
    scratch.write("p.ptrace", "a b\n5 0\n5 nan\n");
    EXPECT_THAT(refusal_of(with_b_at("0.002")), HasSubstr("p.ptrace:3: a power in watts: 'nan'"));
    scratch.write("p.ptrace", "a\n5\n");
    EXPECT_THAT(refusal_of(with_b_at("0.002")), HasSubstr("'b' is missing"));
}

TEST_F(SocCommands, ImportTakesWhatTheTreeHasAndListsTheRest) {
    synthetic_blob();
    const auto imported = json_of({"platform", "import", "board.dtb", "-o", "p.yaml"});
    EXPECT_EQ(shape_of("p.yaml"), "big 2x3, gpu 2, little 2x2");
    const auto shown = json_of({"platform", "show", "p.yaml"});
    EXPECT_EQ(shown["devices"]["big"]["frequencies_mhz"], nlohmann::json({600, 1200, 5000}));
    EXPECT_EQ(shown["devices"]["big"]["voltages_v"], nlohmann::json({0.825, 0.9, 1.1}));
    EXPECT_EQ(shown["trips"][1]["temperature_c"], 75.5);
    EXPECT_EQ(shown["trips"][1]["action"], "big from 5000 MHz to 600 MHz, gpu from 800 MHz to 400 MHz");
    EXPECT_EQ(shown["trips"][0]["action"], "fan from level 1 to level 2");
    const std::string file = scratch.read("p.yaml");
    EXPECT_THAT(file, HasSubstr("capacitance: {published: 400 pF, source: device tree}"));
    EXPECT_THAT(file, HasSubstr("capacitance: {published: 500 pF, source: device tree}"));
    EXPECT_THAT(file, HasSubstr("ways: {published: 2, source: device tree}"));
    EXPECT_THAT(file, HasSubstr("{assumed: {at_area: 1.3 mm2, capacitance: 110 pF"));
    EXPECT_THAT(imported["assumed"].dump(), HasSubstr("devices.little.power.capacitance"));
    EXPECT_THAT(imported["assumed"].dump(), HasSubstr("devices.gpu.operating_points"));
    EXPECT_THAT(imported["left_out"].dump(), HasSubstr("modem"));
    EXPECT_EQ(json_of({"simulate", "--platform", "p.yaml", "--workload", "polybench/mvt"})["status"], "ok");
}

TEST_F(SocCommands, ImportRefusesABrokenTreeAndWritesNothing) {
    const std::string blob = synthetic_blob();
    const auto refusal = [&](const std::string& bytes) {
        return refusal_of({"platform", "import", scratch.write("bad.dtb", bytes), "-o", "p.yaml"});
    };
    EXPECT_THAT(refusal(blob.substr(0, 1000)),
                HasSubstr(fmt::format("truncated: it has 1000 of its {} bytes", blob.size())));
    EXPECT_THAT(refusal(blob.substr(0, 12)), HasSubstr("truncated"));
    EXPECT_THAT(refusal(""), HasSubstr("not a device-tree blob"));
    EXPECT_THAT(refusal("/dts-v1/;\n/ {};\n"), HasSubstr("compile it first"));
    EXPECT_THAT(refusal(blob.substr(0, 60) + std::string(blob.size() - 60, '\x7f')), HasSubstr("damaged"));
    EXPECT_THAT(refusal(replace_all(blob, "cpus", "gone")), HasSubstr("no CPU"));
    EXPECT_FALSE(std::filesystem::exists(scratch.path("p.yaml")));
}

TEST_F(SocCommands, NineRealTreesImportAndSimulate) {
    const auto folder = data_set("device-trees");
    if (!folder) GTEST_SKIP() << "needs $SOCTWIN_DATA/device-trees";
    const std::map<std::string, std::string> shapes{{"exynos5422-odroidxu3", "big 4x19, gpu 7, little 4x13"},
                                                    {"exynos5422-odroidxu4", "big 4x19, gpu 7, little 4x13"},
                                                    {"exynos5422-odroidxu3-lite", "big 4x17, gpu 7, little 4x12"},
                                                    {"bcm2837-rpi-3-b-plus", "cpu 4x5"},
                                                    {"rk3399-rockpro64", "big 2x8, gpu 6, little 4x6"},
                                                    {"rk3588-rock-5b", "big 2x7, big-b 2x7, gpu 8, little 4x5"},
                                                    {"hi3660-hikey960", "big 4x5, little 4x5"},
                                                    {"meson-g12b-odroid-n2", "big 4x8, gpu 7, little 2x8"},
                                                    {"sdm845-db845c", "big 4x32, gpu 7, little 4x18"}};
    for (const auto& [board, shape] : shapes) {
        SCOPED_TRACE(board);
        json_of({"platform", "import", *folder / (board + ".dtb"), "-o", "p.yaml"});
        EXPECT_EQ(shape_of("p.yaml"), shape);
        EXPECT_EQ(json_of({"simulate", "--platform", "p.yaml", "--workload", "polybench/syrk", "--split",
                           "guided"})["status"],
                  "ok");
    }
}

TEST_F(SocCommands, TheShippedRockIsItsDeviceTree) {
    const auto folder = data_set("device-trees");
    if (!folder) GTEST_SKIP() << "needs $SOCTWIN_DATA/device-trees";
    json_of({"platform", "import", *folder / "rk3588-rock-5b.dtb", "-o", "p.yaml"});
    const auto on = [&](const std::string& platform, const std::string& device) {
        return json_of({"simulate", "--platform", platform, "--workload", "polybench/syrk", "--split", device + "=1",
                        "--set", "platform.devices.dram.latency=0"})["devices"][device];
    };
    for (const std::string device : {"little", "big", "big-b", "gpu"}) {
        EXPECT_EQ(json_of({"platform", "show", "p.yaml"})["devices"][device],
                  json_of({"platform", "show", "rock-5b"})["devices"][device]);
        const double imported_j = on("p.yaml", device)["energy_j"];
        EXPECT_NEAR(on("rock-5b", device)["energy_j"], imported_j, 0.02 * imported_j) << device;
    }
}

TEST_F(SocCommands, EveryBoardSaysHowFarItIsValidatedAndSimulates) {
    const auto listed = json_of({"list"});
    ASSERT_GE(listed["platforms"].size(), 9U);
    for (const auto& board : listed["platforms"]) {
        EXPECT_NE(board["validation"]["level"], "not stated") << board["name"];
        EXPECT_EQ(json_of({"simulate", "--platform", board["name"], "--workload", "polybench/mvt", "--set",
                           "workload.iterations=2"})["status"],
                  "ok")
            << board["name"];
    }
}

TEST_F(SocCommands, ThePisFirmwareHoldsItAt1200MegahertzFrom60Degrees) {
    const auto clock_from = [&](const std::string& start) {
        return json_of({"simulate", "--platform", "raspberry-pi-3b-plus", "--workload", "polybench/mvt", "--set",
                        "workload.iterations=1", "--set", "start=" + start})["devices"]["cpu"]["mean_frequency_mhz"]
            .get<double>();
    };
    EXPECT_NEAR(clock_from("30C"), 1400, 1e-6);
    EXPECT_NEAR(clock_from("62C"), 1200, 1e-6);
    EXPECT_NEAR(clock_from("86C"), 600, 1e-6);
}

TEST_F(SocCommands, CalibrateThreadsRecoversSyntheticCosts) {
    // On two cores: 10 us an item, 30 us a thread and 50 us more past the fourth, and 15 us to wake.
    std::vector<std::string> rows;
    for (const int count : {1, 2, 4, 8, 16, 32}) {
        const double creating_us = 30.0 * count + 50.0 * std::max(0, count - 4);
        const auto add = [&](const char* method, double time_us) {
            rows.push_back(fmt::format("{{program: p, items: 6400, method: {}, count: {}, time_s: {}}}", method, count,
                                       time_us / 1e6));
        };
        add("little-by-little", 6400.0 / count * (15 + creating_us + 10));
        add("in-the-loop", 15 + (count <= 2 ? creating_us + 64000.0 / count : (creating_us + 64000) / 2));
    }
    scratch.write("runs.json", "{cores: 2, runs: [" + join(rows) + "]}");
    const auto fitted = json_of(
        {"calibrate", "threads", "runs.json", "--platform", "raspberry-pi-3b-plus", "--clock", "1GHz", "-o", "p.yaml"});
    EXPECT_NEAR(fitted["costs"]["create_cycles"]["value"], 30000, 300);
    EXPECT_NEAR(fitted["costs"]["fresh_stack_cycles"]["value"], 50000, 500);
    EXPECT_NEAR(fitted["costs"]["wake_s"]["value"], 15e-6, 0.5e-6);
    EXPECT_FALSE(fitted["costs"].contains("claim_cycles"));
    EXPECT_LT(fitted["largest_error"], 0.01);
    EXPECT_THAT(soctwin({"platform", "show", "p.yaml", "--yaml"}).out, HasSubstr("create_cycles: {fitted: "));
}

TEST_F(SocCommands, GovernorsGivesEachOneTheResultOfSimulate) {
    const auto compared = json_of({"governors", "exynos5422", "--on", "big", "--set", "workload.iterations=3"});
    ASSERT_EQ(compared["governors"].size(), 7U);
    for (const auto& row : compared["governors"]) {
        std::vector<std::string> words{"simulate",   "exynos5422",
                                       "--set",      "workload.iterations=3",
                                       "--governor", "big=" + row["governor"].get<std::string>()};
        for (const std::string setting : row["start_settings"]) words.insert(words.end(), {"--set", setting});
        const auto alone = json_of(words);
        EXPECT_EQ(row["energy_j"], alone["energy_j"]) << row["governor"];
    }
    EXPECT_EQ(compared["best"]["time"], "performance");
    EXPECT_THAT(soctwin({"governors", "exynos5422", "--on", "gpu,dram", "--set", "workload.iterations=1"}).out,
                HasSubstr("simple_ondemand"));
    EXPECT_THAT(refusal_of({"governors", "exynos5422", "--try", "ondemand,shedutil"}),
                HasSubstr("did you mean 'schedutil'"));
}

TEST_F(SocCommands, TheExampleGovernorKeepsTheChipUnderItsTrip) {
    std::filesystem::copy_file(program("cool_governor.so"), scratch.path("mine.so"));
    const std::string scenario = "extends: exynos5422\nfrequency: {big: 2 GHz}\ngovernor: {big: ../mine.so}\n";
    scratch.write("runs/s.yaml", scenario + "tunables: {big: {plugin: {target_c: 66}}}\n");
    const auto result = json_of({"simulate", "runs/s.yaml"});
    EXPECT_EQ(result["throttle"]["count"], 0);
    EXPECT_GT(result["devices"]["big"]["mean_frequency_mhz"], 900);
    EXPECT_GT(json_of({"simulate", "runs/s.yaml", "--governor", "big=performance"})["throttle"]["count"], 0);

    EXPECT_THAT(refusal_of({"simulate", "runs/s.yaml", "--set", "tunables.big.plugin.target=60"}),
                HasSubstr("did you mean 'target_c'"));
    EXPECT_THAT(refusal_of({"simulate", "runs/s.yaml", "--set", "tunables.big.plugin.target_c=0"}),
                HasSubstr("must be above 0"));
    EXPECT_THAT(refusal_of({"simulate", "exynos5422", "--governor", "big=absent.so"}),
                HasSubstr("cannot load the governor"));
    EXPECT_THAT(refusal_of({"simulate", "exynos5422", "--split", "mine.so"}), HasSubstr("holds no splitter"));
}

TEST_F(SocCommands, TheExampleSplitterFindsTheBalance) {
    const auto result =
        json_of({"simulate", fixture("synthetic-scenario.yaml"), "--split", program("pace_splitter.so")});
    // Two cores at 1 GHz beside two at 500 MHz.
    EXPECT_EQ(result["devices"]["cpu"]["work_groups"].get<int>() + result["devices"]["gpu"]["work_groups"].get<int>(),
              1000);
    EXPECT_NEAR(result["devices"]["cpu"]["share"], 2.0 / 3, 0.005);
    EXPECT_NEAR(result["time_s"], 1.0 / 3, 0.003);
}

}  // namespace
}  // namespace soctwin::test
