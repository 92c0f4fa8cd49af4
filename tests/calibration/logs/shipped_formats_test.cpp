#include "calibration/logs/log_format.hpp"
#include "common/text/strings.hpp"
#include "tests/calibration/logs/log_fixture.hpp"

namespace soctwin::test {
namespace {

TEST(ShippedLogFormats, AreEachRecognisedByTheirOwnColumns) {
    const std::vector<std::string> names = bundled_names(log_format_folder);
    EXPECT_GE(names.size(), 7U);
    for (const std::string& name : names) {
        const logs::LogFormat format = logs::load_log_format(name);
        if (format.has_patterns()) continue;
        std::vector<std::string> header;
        for (const std::vector<std::string>& choices : format.recognise) {
            header.push_back(choices.at(std::min(header.size(), choices.size() - 1)));
            header.back() = replace_all(header.back(), "*", "x");
        }
        const logs::LogFormat* found = logs::recognise_format(header, format.layout);
        ASSERT_NE(found, nullptr) << name;
        EXPECT_EQ(found->name, name);
    }
}

TEST(ShippedLogFormats, BlancosModelOutputIsNeverImported) {
    const Log log = open_text("time watts w_leak w_dyn w_periph usage_c0 temp4 fan_power_w\n5 3 1 1 1 0.5 50 2\n");
    std::vector<std::string> names;
    for (const Channel& channel : log.trace.channels) names.push_back(channel.name);
    EXPECT_THAT(names, testing::ElementsAre("board", "fan", "big0", "little0"));
}

TEST(ShippedLogFormats, UnixMillisecondsAreNotTakenForSeconds) {
    const Log log = open_text("time watts usage_c0 temp4\n1500000000000 3 0 50\n1500000000200 3 0 50\n");
    EXPECT_THAT(log.trace.channels.at(0).time_s, are_near({0, 0.2}));
    EXPECT_THAT(log.notes.warnings, has_one_with("'time' is read as 'ms'"));
}

TEST(ShippedLogFormats, StressberryListsAreReadInEitherStyle) {
    for (const char* text :
         {"name: synthetic\ntemperature: [40.5,\n  41.5]\ntime: [0.0, 2.0]\n",
          "{\"temperature\":[40.5,41.5],\"time\":[0,2]}", "temperature:\n- 40.5\n- 41.5\ntime:\n- 0.0\n- 2.0\n"}) {
        EXPECT_THAT(channel_of(open_text(text), ChannelKind::temperature, "soc").value, are_near({40.5, 41.5}));
    }
    EXPECT_THAT(log_error("temperature: [1, 2]\ntime: [0]\n"), testing::HasSubstr("one length"));
}

struct RealLog {
    std::string path;
    const char* format;
    std::size_t rows;
    ChannelKind kind;
    const char* name;
    /// Worked out with pandas.
    double mean;
};

TEST(ShippedLogFormats, ReadTheRealLogsAsPandasDoes) {
    using Kind = ChannelKind;
    const std::vector<RealLog> logs{
        {"xu3-blanco-rails/xu3_dataset_V2.csv", "blanco-rails", 5415, Kind::frequency, "dram", 825},
        {"xu3-blanco-rails/xu3_dataset_V2.csv", "blanco-rails", 5415, Kind::power, "big", 0.845146},
        {"xu3-blanco-rails/xu3_power_log.csv", "blanco-rails", 3334, Kind::frequency, "big", 1454.439},
        {"xu4-blanco-throttle/blackscholes2.csv", "blanco-board", 3269, Kind::power, "board", 5.618161},
        {"xu4-blanco-throttle/benchmark_1_profiling/2_GHz_IB.csv", "blanco-board", 702, Kind::temperature, "big1",
         68.32336},
        {"xu3-powmon/asrtpm-A15-powmon-data.csv", "powmon-table", 1620, Kind::counter, "big2.0x1b", 4.192124e+08},
        {"xu3-sumner-web/biggest-0l-4b-ii-KbmQYyUu", "powmon-series", 515, Kind::counter, "big0.cycles", 1.227628e+09},
        {"xu3-sumner-web/biggest-0l-4b-ii-KbmQYyUu", "powmon-series", 515, Kind::temperature, "big3", 80.20388},
        {"xu3-parboil-gpu/all_bench.csv", "parboil", 397, Kind::power, "gpu", 0.6357197},
        {"mc1-rpi3-utaustin/RyaneLi/HW3_files/raspi/vgg11_timeseries_data.csv", "pi-inference", 10000, Kind::power,
         "board", 6.054034},
        {"rpi-stressberry/rpi3b-naked.dat", "stressberry", 293, Kind::temperature, "soc", 64.01502},
    };
    for (const RealLog& real : logs) {
        SCOPED_TRACE(real.path);
        const std::size_t slash = real.path.find('/');
        const auto folder = data_set(real.path.substr(0, slash));
        if (!folder) GTEST_SKIP() << "needs the data set " << real.path.substr(0, slash);
        const Log log = open_log(*folder / real.path.substr(slash + 1));
        EXPECT_EQ(log.notes.format, real.format);
        EXPECT_EQ(log.samples, real.rows);
        EXPECT_NEAR(mean_of(channel_of(log, real.kind, real.name)) / real.mean, 1, 1e-5);
    }
}

}  // namespace
}  // namespace soctwin::test
