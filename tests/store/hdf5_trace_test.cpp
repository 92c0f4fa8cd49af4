#include "common/store/hdf5_trace.hpp"

#include <sys/resource.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "common/error.hpp"
#include "common/store/hdf5_support.hpp"
#include "tests/support/support.hpp"

namespace soctwin {
namespace {

using hdf5::Handle;
using testing::HasSubstr;

Trace synthetic_trace(std::size_t samples) {
    Trace trace{{TraceOrigin::simulated, std::string(100'000, 'x') + " °C\n", {{"source", "synthetic"}}},
                {{ChannelKind::power, "big", {}, {}}, {ChannelKind::counter, "big0.0x1b", {}, {}}},
                {}};
    for (std::size_t i = 0; i < samples; ++i) {
        const auto step = static_cast<double>(i);
        trace.channels[0].time_s.push_back(step / 4);
        trace.channels[0].value.push_back(step * 3);
        trace.spans.push_back(
            {i % 2 == 0 ? "big" : "gpu", "k" + std::to_string(i), Seconds{step}, Seconds{step + 1}, i});
    }
    return trace;
}

void stream_trace(const std::string& path, const Trace& trace) {
    Hdf5TraceWriter writer{path, trace.header};
    for (const Channel& channel : trace.channels) {
        const std::size_t number = writer.add_channel(channel.kind, channel.name);
        for (std::size_t i = 0; i < channel.value.size(); ++i) {
            writer.add_sample(number, Seconds{channel.time_s[i]}, channel.value[i]);
        }
    }
    for (const Span& span : trace.spans) writer.add_span(span);
    writer.commit();
}

TEST(Hdf5Trace, ChannelsOnOneClockStoreItOnce) {
    const test::Scratch scratch;
    Trace trace{{}, {synthetic_trace(50'000).channels[0]}, {}};
    trace.channels.push_back({ChannelKind::power, "gpu", trace.channels[0].time_s, std::vector<double>(50'000, 2)});
    trace.channels.push_back({ChannelKind::voltage, "gpu", {7}, {1}});
    write_hdf5_trace(scratch.path("t.h5"), trace);
    EXPECT_LT(scratch.read("t.h5").size(), 3.1 * 50'000 * sizeof(double));
    const Trace read = read_hdf5_trace(scratch.path("t.h5"));
    for (std::size_t i = 0; i < trace.channels.size(); ++i) {
        EXPECT_EQ(read.channels.at(i).time_s, trace.channels[i].time_s);
        EXPECT_EQ(read.channels.at(i).value, trace.channels[i].value);
    }
}

TEST(Hdf5Trace, ReadsBackWhatWasWrittenAroundEveryChunkEdge) {
    const test::Scratch scratch;
    for (const std::size_t samples : {0U, 1U, 4095U, 4096U, 4097U, 8192U, 10'000U}) {
        const Trace written = synthetic_trace(samples);
        stream_trace(scratch.path("t.h5"), written);
        const Trace read = read_hdf5_trace(scratch.path("t.h5"));
        EXPECT_EQ(read.header.origin, TraceOrigin::simulated);
        EXPECT_EQ(read.header.scenario, written.header.scenario);
        EXPECT_EQ(read.header.attributes, written.header.attributes);
        ASSERT_EQ(read.channels.size(), 2U);
        EXPECT_EQ(read.channels[0].time_s, written.channels[0].time_s);
        EXPECT_EQ(read.channels[0].value, written.channels[0].value);
        EXPECT_EQ(read.channels[1].name, "big0.0x1b");
        ASSERT_EQ(read.spans.size(), samples);
        if (samples == 0) continue;
        EXPECT_EQ(read.spans.back().device, written.spans.back().device);
        EXPECT_EQ(read.spans.back().kernel, written.spans.back().kernel);
        EXPECT_EQ(read.spans.back().end, written.spans.back().end);
        EXPECT_EQ(read.spans.back().work_groups, samples - 1);
    }
}

TEST(Hdf5Trace, HasTheDocumentedLayout) {
    const test::Scratch scratch;
    write_hdf5_trace(scratch.path("t.h5"), synthetic_trace(3));
    const Handle file{H5Fopen(scratch.path("t.h5").c_str(), H5F_ACC_RDONLY, H5P_DEFAULT)};
    for (const char* name : {"format_version", "origin", "scenario"}) EXPECT_GT(H5Aexists(file.id(), name), 0) << name;
    EXPECT_GT(H5Aexists_by_name(file.id(), "/channels/power/big", "unit", H5P_DEFAULT), 0);
    const Handle values{H5Dopen2(file.id(), "/channels/power/big/value", H5P_DEFAULT)};
    std::vector<double> watts(3);
    H5Dread(values.id(), H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, watts.data());
    EXPECT_THAT(watts, testing::ElementsAre(0, 3, 6));
}

TEST(Hdf5Trace, TheSameRunGivesTheSameBytesASecondLater) {
    const test::Scratch scratch;
    write_hdf5_trace(scratch.path("a.h5"), synthetic_trace(5000));
    std::this_thread::sleep_for(std::chrono::milliseconds{1100});
    write_hdf5_trace(scratch.path("b.h5"), synthetic_trace(5000));
    EXPECT_TRUE(scratch.read("a.h5") == scratch.read("b.h5"));
}

TEST(Hdf5Trace, AFullDiskIsAnErrorAndKeepsTheEarlierFile) {
    const test::Scratch scratch;
    const std::string path = scratch.write("t.h5", "earlier");
    bool streams = false;
    for (const rlim_t room : {300U, 5000U, 120'000U, 130'000U, 400'000U, 410'000U}) {
        streams = !streams;
        const auto write_with_little_room = [&] {
            std::signal(SIGXFSZ, SIG_IGN);
            const rlimit limit{room, room};
            setrlimit(RLIMIT_FSIZE, &limit);
            try {
                if (streams) stream_trace(path, synthetic_trace(10'000));
                write_hdf5_trace(path, synthetic_trace(10'000));
            } catch (const RunError& error) {
                std::fputs(error.what(), stderr);
                std::exit(1);
            }
        };
        EXPECT_EXIT(write_with_little_room(), testing::ExitedWithCode(1), "^cannot write '[^']*': File too large$");
        EXPECT_EQ(scratch.read("t.h5"), "earlier");
        EXPECT_EQ(std::distance(std::filesystem::directory_iterator{scratch.folder()}, {}), 1);
    }
}

TEST(Hdf5Trace, NamesWhatIsWrongWithAFile) {
    const test::Scratch scratch;
    const auto error_of = [&](const std::string& name) {
        return test::input_error_of([&] { read_hdf5_trace(scratch.path(name)); });
    };
    write_hdf5_trace(scratch.path("t.h5"), synthetic_trace(3));
    scratch.write("cut.h5", scratch.read("t.h5").substr(0, 3000));
    EXPECT_THAT(error_of("cut.h5"), HasSubstr("cut short"));
    scratch.write("text.h5", "time,power\n");
    EXPECT_THAT(error_of("text.h5"), HasSubstr("not an HDF5 file"));
    EXPECT_THAT(error_of("absent.h5"), HasSubstr("cannot open"));

    Handle{H5Fcreate(scratch.path("foreign.h5").c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT)}.close();
    EXPECT_THAT(error_of("foreign.h5"), HasSubstr("not a soctwin trace"));
    {
        const Handle file{H5Fopen(scratch.path("t.h5").c_str(), H5F_ACC_RDWR, H5P_DEFAULT)};
        const int newer = trace_format_version + 1;
        H5Awrite(Handle{H5Aopen(file.id(), "format_version", H5P_DEFAULT)}.id(), H5T_NATIVE_INT, &newer);
    }
    EXPECT_THAT(error_of("t.h5"), HasSubstr("update soctwin"));

    write_hdf5_trace(scratch.path("back.h5"), {{}, {{ChannelKind::power, "big", {1, 0}, {2, 2}}}, {}});
    EXPECT_THAT(error_of("back.h5"), HasSubstr("/channels/power/big: time steps back"));
}

}  // namespace
}  // namespace soctwin
