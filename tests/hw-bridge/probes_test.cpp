#include <linux/ioctl.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/error.hpp"
#include "hw-bridge/probes/mali_counters.hpp"
#include "hw-bridge/probes/sensors.hpp"
#include "hw-bridge/system/clock.hpp"
#include "tests/hw-bridge/bridge_fixture.hpp"

namespace soctwin::test {
namespace {

using Readings = std::map<std::string, double>;
using testing::DoubleEq;
using testing::IsSupersetOf;
using testing::Pair;

/// By "KIND/NAME", without the channels that gave nothing.
Readings read_sensors(bridge::Sensors& sensors, Seconds time = {}) {
    Readings readings;
    const std::vector<bridge::Reading> values = sensors.read(time);
    for (std::size_t i = 0; i < values.size(); ++i) {
        const bridge::Sensors::Channel& channel = sensors.channels()[i];
        if (values[i]) readings[std::string{name_of(channel.signal.kind)} + "/" + channel.name] = *values[i];
    }
    return readings;
}

class ProbesTest : public BridgeTest {
protected:
    bridge::Sensors sensors_of(const bridge::SensorOptions& options = {}) const {
        return {bridge::find_board(scratch.path("board")), options};
    }

    Readings probe(const Words& flags) const {
        Readings readings;
        const Json found = json_of(Words{"probe"} + flags);
        for (const Json& channel : found["channels"]) {
            if (channel["value"].is_null()) continue;
            readings[channel["kind"].get<std::string>() + "/" + channel["name"].get<std::string>()] = channel["value"];
        }
        return readings;
    }

    static void expect_among(const Readings& found, const Readings& expected) {
        for (const auto& [name, value] : expected) EXPECT_THAT(found, testing::Contains(Pair(name, DoubleEq(value))));
    }

    /// Sensors 1 and 3 follow cores 7 and 5.
    const Readings exynos{{"temperature/big0", 50}, {"temperature/big3", 51}, {"temperature/big2", 52},
                          {"temperature/big1", 53}, {"temperature/gpu", 54},  {"frequency/little", 600},
                          {"frequency/big", 1800},  {"frequency/gpu", 420},   {"utilization/fan", 0.2}};
};

class Xu3Kernels : public ProbesTest, public testing::WithParamInterface<const char*> {};

TEST_P(Xu3Kernels, GiveTheSameChannelsAndAreLeftUnchanged) {
    const Words board = fake_board(GetParam());
    const auto before = board_files();
    const Readings readings = probe(board);
    expect_among(readings, exynos);
    expect_among(
        readings,
        {{"power/big", 2.5}, {"power/little", 0.11}, {"power/gpu", 0.9}, {"power/dram", 0.06}, {"voltage/big", 1.25}});
    const Json found = json_of(Words{"probe"} + board);
    EXPECT_EQ(found["opencl"].size(), 2);
    EXPECT_THAT(found["clocks"],
                testing::Contains(Json{{"name", "gpu"}, {"frequencies_mhz", {177, 266, 350, 420, 480, 543, 600}}}));
    EXPECT_EQ(board_files(), before);
}

INSTANTIATE_TEST_SUITE_P(Fixtures, Xu3Kernels, testing::Values("xu3-3.10", "xu3-4.14", "xu3-6.x"));

TEST_F(ProbesTest, AnXu4HasNoPowerRatherThanZeroWatts) {
    const Words board = fake_board("xu4");
    const Readings readings = probe(board);
    expect_among(readings, exynos);
    expect_among(readings, {{"voltage/big", 1.2375}});
    for (const auto& reading : readings) EXPECT_FALSE(starts_with(reading.first, "power/"));
    EXPECT_THAT(bridge(Words{"probe"} + board).out, testing::ContainsRegex("power +absent"));
}

TEST_F(ProbesTest, TheOldKernelsUnitsAndOdditiesAreRead) {
    fake_board("xu3-3.10");
    bridge::Sensors sensors = sensors_of();
    scratch.write("board/sys/devices/10060000.tmu/temp",
                  "sensor0 : 101000\nsensor1 : 0\nsensor2 : 228000\nsensor3 : 9000\nsensor4 : 54000\n");
    // As in the first period after it is switched on.
    scratch.write("board/sys/bus/i2c/drivers/INA231/3-0040/sensor_V", "0.000000\n");
    const Readings readings = read_sensors(sensors);
    expect_among(
        readings,
        {{"temperature/big0", 101}, {"temperature/big1", 9}, {"frequency/dram", 825}, {"utilization/gpu", 0.37}});
    for (const char* absent : {"temperature/big3", "temperature/big2", "temperature/exynos-therm", "power/big"})
        EXPECT_EQ(readings.count(absent), 0) << absent;
}

TEST_F(ProbesTest, AChannelCanBeRenamed) {
    expect_among(probe(fake_board("xu3-3.10") + Words{"--channel", "temperature/tmu1=big1,temperature/tmu3=big3"}),
                 {{"temperature/big1", 51}, {"temperature/big3", 53}});
}

TEST_F(ProbesTest, JetsonsRailsAreReadInBothForms) {
    expect_among(probe(fake_board("jetson-32")), {{"power/board", 3.2}, {"power/POM_5V_GPU", 0.45}});
    std::filesystem::remove_all(scratch.path("board"));
    expect_among(probe(fake_board("jetson-35")), {{"power/board", 3.2}, {"power/VDD_CPU_GPU_CV", 0.45}});
}

TEST_F(ProbesTest, RaplWrapsAndLoadIsAShareOfTicks) {
    fake_board("pc");
    bridge::Sensors sensors = sensors_of();
    EXPECT_EQ(read_sensors(sensors, Seconds{10}).count("power/package-0"), 0);
    // 143.32885 J up to the wrap, and 6.67115 J after it.
    scratch.write("board/sys/class/powercap/intel-rapl:0/energy_uj", "6671150\n");
    scratch.write("board/sys/class/powercap/intel-rapl:0:0/energy_uj", "45000000\n");
    scratch.write("board/proc/stat", "cpu0 160 0 25 1020 6 0 0 0 30 0\n");
    const Readings readings = read_sensors(sensors, Seconds{15});
    expect_among(readings, {{"power/package-0", 30},
                            {"power/package-0.core", 8},
                            {"utilization/cpu0", 0.75},
                            {"temperature/coretemp", 47}});
    EXPECT_EQ(readings.count("utilization/cpu1"), 0);
}

TEST_F(ProbesTest, ThePisClockIsTheFirmwaresAndAMeterIsACommand) {
    fake_board("pi");
    bridge::Sensors sensors = sensors_of({"echo meter ready; echo 2500 mW", {}});
    Readings readings;
    eventually([&] {
        readings.merge(read_sensors(sensors));
        return readings.count("frequency/cpu") + readings.count("power/board") == 2;
    });
    expect_among(readings, {{"frequency/cpu", 1200}, {"power/board", 2.5}});
}

TEST_F(ProbesTest, NvmlIsLoadedAtRunTime) {
    const Words board = fake_board("pc");
    std::filesystem::create_directories(scratch.path("board/usr/lib"));
    std::filesystem::copy_file(SOCTWIN_FAKE_NVML, scratch.path("board/usr/lib/libnvidia-ml.so.1"));
    expect_among(probe(board),
                 {{"power/gpu", 431.5}, {"temperature/gpu", 41}, {"frequency/gpu", 1980}, {"utilization/gpu", 0.63}});
    setenv("FAKE_NVML_IS_OLD", "1", 1);
    expect_among(probe(board), {{"power/gpu", 124.75}});
    unsetenv("FAKE_NVML_IS_OLD");
}

TEST_F(ProbesTest, EachPmuCountsOnItsOwnCores) {
    fake_board("xu3-6.x");
    // One stands for the kernel's software PMU, whose event 0 counts nanoseconds; the other is one that it lacks.
    scratch.write("board/sys/bus/event_source/devices/armv7_cortex_a7/type", "1\n");
    scratch.write("board/sys/bus/event_source/devices/armv7_cortex_a7/cpus", "0\n");
    scratch.write("board/sys/bus/event_source/devices/armv7_cortex_a15/type", "999999\n");
    scratch.write("board/sys/bus/event_source/devices/armv7_cortex_a15/cpus", "4-7\n");
    bridge::Sensors sensors = sensors_of({"", {"little:0x00", "big:0x1b"}});
    EXPECT_THAT(sensors.problems(), testing::Contains(HasSubstr("event 0x1b of armv7_cortex_a15 on core 4")));
    if (sensors.problems().size() > 1) GTEST_SKIP() << sensors.problems()[0];
    read_sensors(sensors);
    bridge::sleep_for(milliseconds(20));
    EXPECT_NEAR(read_sensors(sensors).at("counter/little0.0x00"), 1e9, 1e8);
}

/// A T628 MP6's dump, in which every counter that is on holds its index.
std::vector<std::uint32_t> mali_dump() {
    std::vector<std::uint32_t> words(1024);
    for (std::size_t at = 0; at < words.size(); ++at) words[at] = static_cast<std::uint32_t>(at % 64);
    // The second group lacks two shader cores, so their enable masks are empty.
    for (const std::size_t byte : {0xa00U, 0xb00U}) words[byte / 4 + 2] = 0;
    return words;
}

void expect_mali_rates(const bridge::MaliCounters::Dump& dump) {
    bridge::MaliCounters counters{dump, "mali"};
    counters.read(Seconds{1});
    const std::vector<bridge::Reading> values = counters.read(Seconds{1.5});
    Readings rates;
    for (std::size_t i = 0; i < values.size(); ++i) rates[counters.signals()[i].name] = values[i].value_or(-1);
    EXPECT_THAT(rates,
                IsSupersetOf(Readings{
                    {"gpu.ARITH_WORDS", 6 * 27 * 2}, {"gpu.GPU_ACTIVE", 6 * 2}, {"gpu", 2 * (30 + 31) * 16 * 2}}));
}

/// Stands in for kbase, and answers only the requests of one of its two interfaces.
int fake_kbase(bool is_old, unsigned long request, std::uint32_t* words) {
    const auto reader = [] { return eventfd(1, 0); };
    if (_IOC_TYPE(request) == 0xBE) {
        if (_IOC_NR(request) <= 1) words[0] = _IOC_NR(request) == 0 ? 4 : 4096;
        if (_IOC_NR(request) == 0x20) words[3] = 1;
        return 0;
    }
    if (!is_old) return request == 0x40148008 ? reader() : request == 0xc0048000 || request == 0x40048001 ? 0 : -1;
    if (_IOC_SIZE(request) < 16 || (words[0] != 0 && words[0] != 530 && words[0] != 548)) return -1;
    if (words[0] == 548) words[7] = static_cast<std::uint32_t>(reader());
    words[0] = 0;
    return 0;
}

TEST(MaliProbe, SumsTheBlocksOfBothCoreGroupsThroughEachDriver) {
    std::vector<std::uint32_t> buffers(1024);
    const std::vector<std::uint32_t> dump = mali_dump();
    buffers.insert(buffers.end(), dump.begin(), dump.end());
    for (const bool is_old : {true, false}) {
        const auto control = [=](int, unsigned long request, void* words) {
            return fake_kbase(is_old, request, static_cast<std::uint32_t*>(words));
        };
        expect_mali_rates(
            bridge::open_kbase_counters("/dev/null", {control, [&](int, std::size_t) { return buffers.data(); }}));
    }
    const auto panfrost = [&](int, unsigned long request, void* argument) {
        std::uint32_t* destination = nullptr;
        std::memcpy(&destination, argument, sizeof destination);
        if (request == 0x40086447) std::copy(dump.begin(), dump.end(), destination);
        return request == 0x40086446 || request == 0x40086447 ? 0 : -1;
    };
    expect_mali_rates(bridge::open_panfrost_counters("/dev/null", {panfrost, nullptr}));
    EXPECT_THROW(bridge::open_kbase_counters("/dev/null", bridge::DeviceCalls::real()), RunError);
}

}  // namespace
}  // namespace soctwin::test
