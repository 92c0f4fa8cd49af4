#include <fmt/core.h>

#include <cmath>

#include "common/text/strings.hpp"
#include "tests/cli/commands.hpp"

namespace soctwin::test {
namespace {

using testing::HasSubstr;

class LogCommands : public CommandTest {
protected:
    /// Synthetic runs whose power is 0.5 W, and 1 nJ for each event "a", with a ripple of 2 %.
    void write_runs(const std::string& name, int first, int count) const {
        std::string text = "workload,power_w,a_per_s,b_per_s\n";
        for (int i = first; i < first + count; ++i) {
            const double rate = 1e9 * (1.1 + std::sin(i));
            text +=
                fmt::format("w{},{},{},{}\n", i / 3, (0.5 + 1e-9 * rate) * (1 + 0.02 * std::sin(i * i)), rate, i % 7);
        }
        scratch.write(name, text);
    }

    const std::string log =
        scratch.write("log.csv", "time_ms,Power (W),gpu_temp_mC\n0,0,45000\n500,2,228000\n1000,4,47000\n");
};

TEST_F(LogCommands, ImportReportsChannelsAndFaults) {
    const auto report = json_of({"import", log, "-o", "t.h5"});
    EXPECT_EQ(report["samples"], 3);
    EXPECT_EQ(report["duration_s"], 1);
    EXPECT_EQ(report["rejected"], 2);
    const auto& sensor = report["channels"].at(1);
    EXPECT_EQ(sensor["name"], "gpu");
    EXPECT_EQ(sensor["kind"], "temperature");
    EXPECT_EQ(sensor["unit"], "C");
    EXPECT_EQ(sensor["mean"], 46);
    EXPECT_EQ(json_of({"import", "t.h5"})["channels"], report["channels"]);
}

TEST_F(LogCommands, ExportLeavesGapsEmptyAndImportsAgain) {
    const auto report = json_of({"import", log, "-o", "t.h5"});
    EXPECT_EQ(json_of({"export", "t.h5", "-o", "t.csv"})["rows"], 3);
    EXPECT_EQ(scratch.read("t.csv"), "time (s),power board (W),temperature gpu (C)\n0,,45\n0.5,2,\n1,4,47\n");
    EXPECT_EQ(json_of({"import", "t.csv"})["channels"], report["channels"]);
}

TEST_F(LogCommands, BadInputIsStatusTwoAndLosesNothing) {
    const std::string before = scratch.read("log.csv");
    scratch.write("t.h5", "earlier");
    scratch.write("vague.csv", "time,power\n0,1\n1,2\n");
    for (const auto& [words, message] : std::vector<std::pair<std::vector<std::string>, std::string>>{
             {{"import", "vague.csv", "-o", "t.h5"}, "ambiguous"},
             {{"import", "absent.csv", "-o", "t.h5"}, "cannot open"},
             {{"import", log, "--format", "blanco-rail", "-o", "t.h5"}, "did you mean 'blanco-rails'"},
             {{"import", log, "--offset", "2s"}, "--align"},
             {{"import", log, "-o", "./log.csv"}, "also an input"},
             {{"export", log, "-o", "log.csv"}, "also an input"},
             {{"export", log, "-o", "t.xlsx"}, ".csv"},
             {{"calibrate", "counters", log, "--max-error", "3"}, "0.03 or 3%"}}) {
        const Outcome outcome = soctwin(words);
        EXPECT_EQ(outcome.status, 2) << join(words, " ");
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_EQ(outcome.out, "");
    }
    EXPECT_EQ(scratch.read("log.csv"), before);
    EXPECT_EQ(scratch.read("t.h5"), "earlier");
}

TEST_F(LogCommands, ImportAlignsAMeterAndReportsTheOffset) {
    const auto synthetic = [](const char* column, int start_s) {
        std::string text = fmt::format("time_s,{}\n", column);
        for (int i = 0; i < 200; ++i)
            text += fmt::format("{},{}\n", i, std::sin(std::pow(i + start_s, 2) / 300) > 0 ? 5 : 1);
        return text;
    };
    scratch.write("board.csv", synthetic("big_power_w", 0));
    scratch.write("meter.csv", synthetic("power_w", 17));
    const auto report = json_of({"import", "board.csv", "--align", "meter.csv"});
    EXPECT_EQ(report["alignment"]["offset_s"], 17);
    EXPECT_EQ(report["channels"].at(1)["samples"], 183);
    EXPECT_EQ(json_of({"import", "board.csv", "--align", "meter.csv", "--offset=-500ms"})["alignment"]["offset_s"],
              -0.5);
}

TEST_F(LogCommands, CalibrateCountersScoresATestTableAndWritesAModel) {
    write_runs("train.csv", 0, 60);
    write_runs("test.csv", 60, 30);
    const auto report =
        json_of({"calibrate", "counters", "train.csv", "--test", "test.csv", "--max-error", "5%", "-o", "m.yaml"});
    EXPECT_EQ(report["counters"], nlohmann::json::array({"a"}));
    // The ripple's mean size is 2 % x 2 / pi.
    EXPECT_NEAR(report["train"]["mape"].get<double>(), 0.0127, 0.003);
    EXPECT_NEAR(report["test"]["mape"].get<double>(), 0.0127, 0.004);
    EXPECT_EQ(report["test"]["runs"], 30);
    EXPECT_THAT(scratch.read("m.yaml"), HasSubstr("capacitance: {fitted:"));
    EXPECT_THAT(soctwin({"calibrate", "counters", "train.csv", "--test", "train.csv"}).err, HasSubstr("flatters"));
}

TEST_F(LogCommands, AnErrorOutOfReachFailsAndKeepsTheEarlierModel) {
    write_runs("train.csv", 0, 60);
    scratch.write("m.yaml", "counters: {}");
    const Outcome outcome = soctwin({"calibrate", "counters", "train.csv", "--max-error", "0.001", "-o", "m.yaml"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("no set of counters meets"));
    EXPECT_EQ(scratch.read("m.yaml"), "counters: {}");
}

}  // namespace
}  // namespace soctwin::test
