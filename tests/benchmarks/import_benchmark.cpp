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

/// Synthetic text with the columns and digits of a four-rail XU3 log.
std::string rail_table(std::int64_t megabytes) {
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
    return text;
}

std::string with_decimal_commas(std::int64_t megabytes) { return replace_all(rail_table(megabytes), ".", ","); }

/// Synthetic text: `rows` again and again, a second apart. In them {0} is a time of day, {1} the seconds since the
/// start, and {2} a number from 40 to 59.
std::string repeated(std::string text, std::string_view rows, std::int64_t megabytes) {
    for (int second = 1; static_cast<std::int64_t>(text.size()) < megabytes * 1'000'000; ++second) {
        const std::string clock = fmt::format("{:02}:{:02}:{:02}", second / 3600 % 24, second / 60 % 60, second % 60);
        text += fmt::format(fmt::runtime(rows), clock, second, 40 + second * 7 % 20);
    }
    return text;
}

std::string tegrastats(std::int64_t megabytes) {
    return repeated("",
                    "{0} RAM 2100/7471MB (lfb 14x4MB) SWAP 0/3736MB (cached 0MB) CPU [{2}%@1267,71%@1267,27%@1267,"
                    "21%@1267,off,off] EMC_FREQ 6%@1600 GR3D_FREQ {2}%@[612] APE 150 cv0@-256C cpu@{2}.75C gpu@{2}.28C "
                    "VDD_IN {2}73mW/4073mW VDD_CPU_GPU_CV {2}5mW/695mW VDD_SOC 11{2}mW/1138mW\n",
                    megabytes);
}

std::string nvidia_smi(std::int64_t megabytes) {
    return repeated("timestamp, index, power.draw [W], temperature.gpu, utilization.gpu [%]\n",
                    "{0}.210, 0, 1{2}.42 W, {2}, {2} %\n{0}.214, 1, {2}.99 W, {2}, {2} %\n", megabytes);
}

std::string perf_stat(std::int64_t megabytes) {
    return repeated("",
                    "{1:6}.000123456,4054093{2},,cycles,1000000000,100.00,,\n"
                    "{1:6}.000123456,4465853{2},,instructions,1000000000,100.00,1.10,insn per cycle\n"
                    "{1:6}.000123456,1.{2},Joules,power/energy-pkg/,1000000000,100.00,,\n",
                    megabytes);
}

std::string ftrace(std::int64_t megabytes) {
    return repeated("# tracer: nop\n",
                    "     kworker/1:2-88    [001] ..... {1}.300000: thermal_temperature: thermal_zone=cpu-thermal id=0 "
                    "temp_prev=51890 temp={2}890\n"
                    "          <idle>-0     [002] d..1. {1}.320000: cpu_idle: state=1 cpu_id=2\n"
                    "         sugov:0-140   [000] ..... {1}.350000: cpu_frequency: state={2}0000 cpu_id=0\n",
                    megabytes);
}

/// Synthetic text with a new minute in each row, so that no row's time follows from the last by its seconds.
std::string minutes(std::int64_t megabytes) {
    std::string text = "time,power_w\n";
    for (int minute = 0; static_cast<std::int64_t>(text.size()) < megabytes * 1'000'000; ++minute) {
        const int hour = minute / 60 % 24;
        const int day = minute / 1440;
        text += fmt::format("{}/{}/{} {}:{:02}:20 {},2.5\n", 1 + day / 28 % 12, 1 + day % 28, 2023 + day / (12 * 28),
                            (hour + 11) % 12 + 1, minute % 60, hour < 12 ? "AM" : "PM");
    }
    return text;
}

/// A log on disk while this lasts.
class SyntheticLog {
public:
    explicit SyntheticLog(const std::string& text) { std::ofstream{path} << text; }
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
    const SyntheticLog log{rail_table(state.range())};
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
void import_log(benchmark::State& state, std::string (*make_text)(std::int64_t megabytes)) {
    const SyntheticLog log{make_text(state.range())};
    while (state.KeepRunning()) write_hdf5_trace(log.trace_path, open_log(log.path).trace);
    log.count_bytes(state);
}

// In megabytes. The largest real log has 2.
BENCHMARK(read_and_split)->Arg(20)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(import_log, points, rail_table)
    ->Arg(2)
    ->Arg(20)
    ->Arg(200)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK_CAPTURE(import_log, decimal_commas, with_decimal_commas)
    ->Arg(20)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK_CAPTURE(import_log, tegrastats, tegrastats)->Arg(20)->Arg(200)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(import_log, nvidia_smi, nvidia_smi)->Arg(20)->Arg(200)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(import_log, perf_stat, perf_stat)->Arg(20)->Arg(200)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(import_log, ftrace, ftrace)->Arg(20)->Arg(200)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(import_log, minutes, minutes)->Arg(20)->Unit(benchmark::kMillisecond)->UseRealTime();

}  // namespace
}  // namespace soctwin
