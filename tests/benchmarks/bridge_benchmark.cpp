// The bridge's own cost: beside a bare enqueue, and beside a bare read of the sensors' files.
#include <benchmark/benchmark.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <deque>
#include <future>

#include "common/quantile.hpp"
#include "hw-bridge/opencl/co_execution.hpp"
#include "hw-bridge/session/recording.hpp"
#include "hw-bridge/session/run_plan.hpp"
#include "hw-bridge/system/clock.hpp"
#include "tests/support/support.hpp"

namespace soctwin::bridge {
namespace {

constexpr std::size_t items = 4096;
constexpr std::size_t group = 64;
constexpr const char* spin_source =
    "__kernel void spin(__global float* x, int rounds) {\n"
    "    float value = x[get_global_id(0)];\n"
    "    for (int i = 0; i < rounds; ++i) value = value * 0.5f + 1.0f;\n"
    "    x[get_global_id(0)] = value;\n"
    "}\n";

/// What a program without the bridge does.
class BareKernel {
public:
    explicit BareKernel(const OpenClDevice& device)
        : context_{device},
          kernel_{cl().CreateKernel(context_.build(spin_source, ""), "spin", nullptr)},
          buffer_{cl().CreateBuffer(context_.context(), CL_MEM_COPY_HOST_PTR, items * sizeof(float),
                                    std::vector<float>(items).data(), nullptr)} {}

    Seconds run(cl_int rounds) const {
        cl_mem memory = buffer_.get();
        cl().SetKernelArg(kernel_.get(), 0, sizeof(cl_mem), &memory);
        cl().SetKernelArg(kernel_.get(), 1, sizeof rounds, &rounds);
        const Seconds start = now();
        check(
            cl().EnqueueNDRangeKernel(context_.queue(), kernel_.get(), 1, nullptr, &items, &group, 0, nullptr, nullptr),
            "enqueue");
        cl().Finish(context_.queue());
        return now() - start;
    }

private:
    DeviceContext context_;
    Owned<cl_kernel> kernel_;
    Owned<cl_mem> buffer_;
};

/// The target is 1 %. Bare and bridged launches take turns, so that both meet the same noise.
void bridge_enqueue(benchmark::State& state) {
    const OpenClDevice& device = opencl_devices().back();
    const BareKernel bare{device};
    cl_int rounds = 1000;
    for (int step = 0; step < 6; ++step)
        rounds = static_cast<cl_int>(rounds * (milliseconds(100) / bare.run(rounds))) + 1;

    const test::Scratch scratch;
    scratch.write("spin.cl", spin_source);
    const std::string workload =
        "source: spin.cl\nbuffers: {x: {type: float, count: 4096}}\n"
        "launches: [{kernel: spin, global: [4096], local: [64], args: [x, {int: " +
        std::to_string(rounds) + "}]}]\n";
    const RunPlan plan = read_run_plan(load_run_document(scratch.write("spin.yaml", workload), {}));
    // As on a board: on a pinned thread, and ready to cut the launch into pieces.
    ExecutionOptions options;
    options.piece_time = Seconds{1};
    CoExecution execution{plan.program,
                          {whole_device("device", device, usable_cpus())},
                          {SplitMethod::shares, {1}},
                          Layout::contiguous,
                          options};
    execution.warm_up(2);

    std::vector<double> bare_ms;
    std::vector<double> ratios;
    std::vector<double> outside_us;
    while (state.KeepRunning()) {
        const Seconds baseline = bare.run(rounds);
        const RunTotals totals = execution.run(1);
        state.SetIterationTime(totals.interval.length().value());
        bare_ms.push_back(1e3 * baseline.value());
        ratios.push_back(totals.interval.length() / baseline);
        outside_us.push_back(1e6 * (totals.interval.length() - totals.targets[0].busy).value());
    }
    state.counters["bare_ms"] = median(bare_ms);
    state.counters["added_percent"] = 100 * (median(ratios) - 1);
    state.counters["outside_kernel_us"] = median(outside_us);
}

/// The target is 1.2 times the slower device's time for its half. The baselines are the halves as programs of their
/// own: at once, where they share the memory's bandwidth as the split does, and in turn. It needs two devices:
/// POCL_DEVICES="pthread basic" POCL_MAX_PTHREAD_COUNT=1.
void bridge_streaming_split(benchmark::State& state) {
    if (opencl_devices().size() < 2) return state.SkipWithError("it needs two OpenCL devices");
    const test::Scratch scratch;
    scratch.write("scale.cl",
                  "__kernel void scale(__global float* a, __global float* b) {\n"
                  "    b[get_global_id(0)] = 2 * a[get_global_id(0)];\n}\n");
    const auto plan_of = [&](const std::string& size) {
        return read_run_plan(load_run_document(
            scratch.write("scale.yaml",
                          "source: scale.cl\nsizes: {n: " + size +
                              "}\nbuffers: {a: {type: float, count: n, init: 1}, b: {type: float, count: n}}\n"
                              "launches: [{kernel: scale, global: [n], local: [256], args: [a, b]}]\n"),
            {}));
    };
    const RunPlan whole = plan_of("2^24");
    const RunPlan half = plan_of("2^23");
    const std::vector<Target> both{whole_device("one", opencl_devices()[0], {usable_cpus().front()}),
                                   whole_device("two", opencl_devices()[1], {usable_cpus().back()})};
    std::deque<CoExecution> runs;
    runs.emplace_back(whole.program, both, Split{SplitMethod::shares, {0.5, 0.5}}, Layout::contiguous,
                      ExecutionOptions{});
    for (const Target& target : both)
        runs.emplace_back(half.program, std::vector{target}, Split{SplitMethod::shares, {1}}, Layout::contiguous,
                          ExecutionOptions{});
    for (CoExecution& run : runs) run.warm_up(2);
    std::vector<double> to_alone;
    std::vector<double> to_busy;
    std::vector<double> to_at_once;
    while (state.KeepRunning()) {
        const RunTotals split = runs[0].run(20);
        const Seconds alone = std::max(runs[1].run(20).interval.length(), runs[2].run(20).interval.length());
        for (CoExecution& run : runs) run.stage();
        auto first = std::async(std::launch::async, [&] { return runs[1].run(20).interval.length(); });
        const Seconds second = runs[2].run(20).interval.length();
        to_at_once.push_back(split.interval.length() / std::max(first.get(), second));
        state.SetIterationTime(split.interval.length().value());
        to_alone.push_back(split.interval.length() / alone);
        to_busy.push_back(split.interval.length() / std::max(split.targets[0].busy, split.targets[1].busy));
    }
    state.counters["over_half_alone"] = median(to_alone);
    state.counters["over_halves_at_once"] = median(to_at_once);
    state.counters["over_own_kernels"] = median(to_busy);
}

/// The share of one core that this process takes while `work` runs.
double percent_of_core(const std::function<void()>& work) {
    const std::clock_t before = std::clock();
    const Seconds start = now();
    work();
    return 100.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / (now() - start).value();
}

double resident_kilobytes() {
    const std::vector<std::string> pages = words_of(read_attribute("/proc/self/statm").value());
    return std::stod(pages.at(1)) * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1024;
}

/// An XU3's files with three more thermal zones, which makes 30 channels.
RigOptions sampled_board(const test::Scratch& scratch, Seconds period) {
    test::run({test::source_dir() / "tests/fixtures/fake-board.sh", "xu3-3.10", scratch.path("board")});
    for (const char* zone : {"1", "2", "3"})
        scratch.write(std::string{"board/sys/class/thermal/thermal_zone"} + zone + "/temp", "50000\n");
    RigOptions options;
    options.root = scratch.path("board");
    options.sensors.period = period;
    return options;
}

/// The target is 1 % of a core, capture included. The baseline only reads each channel's file.
void bridge_sampling(benchmark::State& state) {
    const test::Scratch scratch;
    std::vector<std::string> files;
    while (state.KeepRunning()) {
        Rig rig{{}, sampled_board(scratch, milliseconds(100))};
        for (const Sensors::Channel& channel : rig.sensors.channels()) files.push_back(channel.signal.source);
        const Recording recording{rig, scratch.path("capture"), {}};
        state.counters["percent_of_core"] = percent_of_core([] { sleep_for(Seconds{10}); });
    }
    state.counters["channels"] = static_cast<double>(files.size());
    state.counters["bare_read_percent"] = percent_of_core([&] {
        for (int tick = 0; tick < 50; ++tick, sleep_for(milliseconds(100))) {
            for (const std::string& file : files) benchmark::DoNotOptimize(read_attribute(file));
        }
    });
}

/// At 1 kHz, these 10 s hold as many samples as 17 minutes at 10 Hz.
void bridge_sampling_memory(benchmark::State& state) {
    const test::Scratch scratch;
    while (state.KeepRunning()) {
        Rig rig{{}, sampled_board(scratch, milliseconds(1))};
        const Recording recording{rig, scratch.path("capture"), {}};
        sleep_for(Seconds{1});
        const double before = resident_kilobytes();
        sleep_for(Seconds{10});
        state.counters["grown_kB"] = resident_kilobytes() - before;
    }
    state.counters["written_kB"] = static_cast<double>(fs::file_size(scratch.path("capture/samples.csv"))) / 1024;
}

BENCHMARK(bridge_enqueue)->Iterations(101)->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK(bridge_streaming_split)->Iterations(31)->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK(bridge_sampling)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(bridge_sampling_memory)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace soctwin::bridge
