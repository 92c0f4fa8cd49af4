#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <unistd.h>

#include <fstream>
#include <random>

#include "calibration/logs/log.hpp"
#include "common/files/text_file.hpp"
#include "common/store/hdf5_trace.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

namespace fs = std::filesystem;

/// A synthetic log with the columns and digits of a four-rail XU3 log, on disk while this lasts.
class SyntheticLog {
public:
    SyntheticLog(std::int64_t megabytes, bool decimal_commas) {
        std::string text = "time\ttotal_watts\tw_big\tw_little\tw_gpu\tw_mem";
        for (int core = 0; core < 8; ++core) text += fmt::format("\tusage_c{}", core);
        text +=
            "\ttemp4\ttemp5\ttemp6\ttemp7\ttemp_gpu\tfreq_little_cluster\tfreq_big_cluster\tfreq_gpu\tfreq_mem"
            "\tvolts_little_cluster\tvolts_big_cluster\tvolts_gpu\tvolts_mem\n";
        std::mt19937 random{1};
        std::uniform_real_distribution<double> share{0.01, 1};
        for (int row = 0; static_cast<std::int64_t>(text.size()) < megabytes * 1'000'000; ++row) {
            text += fmt::format("{:.2f}", 1.5e9 + 0.2 * row);
            for (int rail = 0; rail < 5; ++rail) text += fmt::format("\t{:.6f}", share(random));
            for (int core = 0; core < 8; ++core) text += core < 3 ? fmt::format("\t{:.12f}", share(random)) : "\t0";
            for (int sensor = 0; sensor < 5; ++sensor) text += fmt::format("\t{:.0f}", 50 + 9 * share(random));
            text += "\t200000000.0\t2000000000.0\t600000000.0\t825000000.0\t0.9\t1.275\t0.975\t0.95\t\n";
        }
        std::ofstream{path} << (decimal_commas ? replace_all(text, ".", ",") : text);
    }
    ~SyntheticLog() {
        fs::remove(path);
        fs::remove(trace_path);
    }
    SyntheticLog(const SyntheticLog&) = delete;
    SyntheticLog& operator=(const SyntheticLog&) = delete;

    void count_bytes(benchmark::State& state) const {
        state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(fs::file_size(path)));
    }

    const fs::path path = fs::temp_directory_path() / fmt::format("soctwin-synthetic-{}.csv", getpid());
    const fs::path trace_path = fs::path{path}.replace_extension(".h5");
};

/// The limit: read the file and find its cells, with no numbers read.
void read_and_split(benchmark::State& state) {
    const SyntheticLog log{state.range(), false};
    while (state.KeepRunning()) {
        const std::string text = read_file(log.path, largest_log_bytes);
        std::vector<std::string_view> cells;
        for (std::size_t start = 0, end = 0; end < text.size(); ++end) {
            if (text[end] != '\t' && text[end] != '\n') continue;
            cells.emplace_back(text.data() + start, end - start);
            benchmark::DoNotOptimize(cells.back());
            start = end + 1;
            if (text[end] == '\n') cells.clear();
        }
    }
    log.count_bytes(state);
}

/// From the text to the HDF5 file on disk.
void import_log(benchmark::State& state, bool decimal_commas) {
    const SyntheticLog log{state.range(), decimal_commas};
    while (state.KeepRunning()) write_hdf5_trace(log.trace_path, open_log(log.path).trace);
    log.count_bytes(state);
}

// In megabytes. The largest real log has 2.
BENCHMARK(read_and_split)->Arg(20)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(import_log, points, false)->Arg(2)->Arg(20)->Arg(200)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(import_log, decimal_commas, true)->Arg(20)->Unit(benchmark::kMillisecond)->UseRealTime();

}  // namespace
}  // namespace soctwin
