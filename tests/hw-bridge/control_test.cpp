#include <unistd.h>

#include <csignal>

#include "tests/hw-bridge/bridge_fixture.hpp"

namespace soctwin::test {
namespace {

class ControlTest : public BridgeTest {
protected:
    /// A campaign that sets the clocks and the fan, and then loads a core for `duration`.
    Words loaded_campaign(const std::string& duration) const {
        scratch.write("campaign.yaml",
                      "platform: odroid-xu3\nperiod: 10 ms\nexperiments:\n"
                      "  - {name: load, load: heat, devices: big0, fan: 100%, cool_limit: 0 s, duration: " +
                          duration + ",\n     frequency: {little: 200 MHz, big: 900 MHz, gpu: 266 MHz}}\n");
        return {program("soctwin-bridge"), "campaign",  scratch.path("campaign.yaml"), "-o",
                scratch.path("out"),       "--sysroot", scratch.path("board")};
    }

    /// Starts the bridge and waits for its first samples.
    void start(const Words& words, const std::string& folder = "out/load") {
        child.emplace(
            ChildProcess::Setup{Words{"sh", "-c", R"(echo $$ > "$0"; exec "$@")", scratch.path("pid")} + words});
        ASSERT_TRUE(eventually([&] { return is_capture(scratch.path(folder)) && !capture(folder).channels.empty(); }));
    }
    int end_with(int signal) {
        kill(std::stoi(scratch.read("pid")), signal);
        return child->wait();
    }

    /// A plain file does not answer in the driver's words.
    std::map<std::string, std::string> settings() const {
        auto files = board_files();
        for (auto& file : files) file.second = file.second == "fan_mode auto" ? "1" : file.second;
        return files;
    }

    const std::string big = "sys/devices/system/cpu/cpu4/cpufreq/";
    std::optional<ChildProcess> child;
};

class KilledBridge : public ControlTest, public testing::WithParamInterface<const char*> {};

TEST_P(KilledBridge, LeavesAJournalFromWhichRestoreRepairsTheBoard) {
    const Words board = fake_board(GetParam());
    const auto before = settings();
    start(loaded_campaign("60 s"));
    EXPECT_THAT(bridge(Words{"restore"} + board).err, HasSubstr("another soctwin-bridge is using the board"));
    EXPECT_EQ(end_with(SIGKILL), 128 + SIGKILL);

    EXPECT_EQ(board_file(big + "scaling_max_freq"), "900000");
    EXPECT_EQ(board_file(big + "scaling_governor"), "performance");
    const Trace cut = capture("out/load");
    EXPECT_EQ(cut.find(ChannelKind::utilization, "fan")->value.at(0), 1);
    EXPECT_EQ(cut.header.attributes.count("status"), 0);
    EXPECT_THAT(bridge(Words{"probe"} + board).err, HasSubstr("run 'soctwin-bridge restore'"));

    EXPECT_GE(json_of(Words{"restore"} + board)["restored"].size(), 6);
    EXPECT_EQ(settings(), before);
    EXPECT_EQ(bridge(Words{"restore"} + board).out, "nothing to restore\n");
}

INSTANTIATE_TEST_SUITE_P(Fixtures, KilledBridge, testing::Values("xu3-3.10", "xu3-4.14", "xu3-6.x", "xu4"));

TEST_F(ControlTest, ASignalRestoresTheBoard) {
    fake_board("xu3-3.10");
    const auto before = settings();
    for (const int signal : {SIGTERM, SIGSEGV}) {
        std::filesystem::remove_all(scratch.path("out"));
        start(loaded_campaign("60 s"));
        EXPECT_EQ(board_file("sys/devices/11800000.mali/dvfs"), "0");
        EXPECT_EQ(board_file("sys/bus/i2c/drivers/INA231/3-0040/enable"), "1");
        EXPECT_EQ(end_with(signal), 128 + signal);
        EXPECT_EQ(settings(), before);
    }
}

// OpenCL's compiler brings signal handlers of its own.
TEST_F(ControlTest, ASignalAmidKernelsRestoresTheBoard) {
    const Words board = fake_board("xu4");
    const auto before = settings();
    setenv("POCL_CACHE_DIR", scratch.path("cache").c_str(), 1);
    start(Words{program("soctwin-bridge"), "run", "polybench/gemm", "--split", "0=1", "--freq", "big=900MHz", "--set",
                "workload.iterations=1000", "-o", scratch.path("run")} +
              board,
          "run");
    EXPECT_EQ(end_with(SIGTERM), 128 + SIGTERM);
    EXPECT_EQ(settings(), before);
}

TEST_F(ControlTest, TheNextRunRepairsWhatAKilledOneLeft) {
    fake_board("xu4");
    const auto before = settings();
    start(loaded_campaign("60 s"));
    end_with(SIGKILL);
    const Outcome outcome = run(loaded_campaign("10 ms"));
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("an earlier run was killed"));
    EXPECT_EQ(settings(), before);
}

TEST_F(ControlTest, AWriteThatDoesNotTakeIsAnErrorAndTheRestIsRestored) {
    fake_board("xu3-3.10");
    const std::string clock = scratch.path("board/sys/devices/11800000.mali/clock");
    std::filesystem::remove(clock);
    std::filesystem::create_symlink("/dev/null", clock);
    const auto before = settings();
    const Outcome outcome = run(loaded_campaign("10 ms"));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr(clock + " reads '' after '266' was written"));
    EXPECT_EQ(settings(), before);
}

TEST_F(ControlTest, WithoutPermissionTheFileIsNamed) {
    fake_board("xu4");
    std::filesystem::permissions(scratch.path("board/" + big + "scaling_governor"), std::filesystem::perms::owner_read);
    const auto before = settings();
    const Words as_user = geteuid() == 0 ? Words{"setpriv", "--bounding-set=-dac_override"} : Words{};
    const Outcome outcome = run(as_user + loaded_campaign("10 ms"));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("policy4/scaling_governor: Permission denied; run as root"));
    EXPECT_EQ(settings(), before);
}

TEST_F(ControlTest, NoJournalCanChangeAThermalTrip) {
    const Words board = fake_board("xu4");
    const std::string trip = "sys/class/thermal/thermal_zone0/trip_point_0_temp";
    scratch.write("board/run/soctwin-bridge.journal", trip + "\t200000\t;\n");
    EXPECT_THAT(bridge(Words{"restore"} + board).err, HasSubstr("is not a setting that the bridge may change"));
    EXPECT_EQ(board_file(trip), "115000");
}

TEST_F(ControlTest, EveryGuardedCommandTakesTheAdviceToLeaveABrokenSensorOut) {
    const Words board = fake_board("xu4");
    scratch.write("board/sys/class/thermal/thermal_zone2/temp", "228000");
    const Words advice{"--channel", "temperature/cpu2-thermal=none"};
    const Words gemm{"polybench/gemm", "--set", "workload.sizes.n=64"};
    const std::vector<std::pair<Words, Words>> commands{{{"run", "--split", "0=1"}, gemm},
                                                        {{"tune", "--devices", "0", "--largest", "1"}, gemm},
                                                        {{"split", "--split", "0=1"}, {"--", "true"}}};
    for (const auto& [command, load] : commands) {
        EXPECT_THAT(bridge(command + board + load).err, HasSubstr(join(advice, " ")));
        const Outcome outcome = bridge(command + advice + board + load);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
    }
}

TEST_F(ControlTest, TheLoadStopsAtTheSetTemperatureButNotAtAStrayReading) {
    fake_board("xu4");
    const auto heat_to = [&](const std::string& millidegrees) {
        std::filesystem::rename(scratch.write("temp", millidegrees),
                                scratch.path("board/sys/class/thermal/thermal_zone2/temp"));
    };
    const auto samples = [&] { return capture("out/load").find(ChannelKind::temperature, "gpu")->value.size(); };
    start(loaded_campaign("60 s") + Words{"--stop-at", "90C"});
    heat_to("228000");
    const std::size_t so_far = samples();
    EXPECT_TRUE(eventually([&] { return samples() > so_far + 5; }));
    heat_to("91000");
    EXPECT_EQ(child->wait(), 1);
    const Trace trace = capture("out/load");
    EXPECT_EQ(trace.header.attributes.at("status"), "overheated");
    EXPECT_LT(std::stod(trace.header.attributes.at("time_s")), 59);
    EXPECT_GE(std::stod(trace.header.attributes.at("rejected.big2")), 4);
    EXPECT_THAT(trace.find(ChannelKind::temperature, "big2")->value, testing::Each(testing::AnyOf(52, 91)));
    EXPECT_EQ(board_file(big + "scaling_governor"), "ondemand");
}

}  // namespace
}  // namespace soctwin::test
