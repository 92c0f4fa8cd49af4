#include <fmt/core.h>

#include <array>
#include <set>

#include "sim/analytic/stream_runs.hpp"

namespace soctwin::analytic {
namespace {

/// How many times the triad's instructions each variant executes. The first is the plain triad.
constexpr std::array<double, 7> dilutions{1, 4, 8, 16, 32, 96, 512};
constexpr std::uint64_t triad_items = std::uint64_t{1} << 21U;
/// The CPU gets so little work that the GPU streams for all the time that it takes.
constexpr double cpu_time_share = 0.05;
/// Past this the GPU saturates the bus and starves the CPU, which no first-order model can follow.
constexpr double largest_slowdown = 1;
constexpr double page_stride = 256;

enum class Pattern {
    steady,
    /// A launch without traffic follows, so that the mean rate is below the peak.
    short_pause,
    long_pause,
    /// One array is read a page apart, which no prefetcher hides. It shows what a miss can cost.
    strided
};

struct Variant {
    double dilution = 1;
    Pattern pattern = Pattern::steady;

    bool has_pause() const { return pattern == Pattern::short_pause || pattern == Pattern::long_pause; }
};

Workload triad(Pattern pattern, double cpu_dilution, double gpu_dilution) {
    Launch launch{"triad", {1, {triad_items, 1, 1}, {64, 1, 1}}, Demand{}, 0, {}};
    launch.demand->flops = 8;
    launch.demand->integer_ops = 2;
    launch.demand->vector_width = 4;
    const Access read{1, 0, Bytes{16}, {1, 0, 0}, {}};
    launch.demand->accesses = {read, read, {0, 1, Bytes{16}, {1, 0, 0}, {}}};
    if (pattern == Pattern::strided) launch.demand->accesses[0].item_stride[0] = page_stride;
    Workload workload;
    workload.launches = {launch};
    if (Variant{1, pattern}.has_pause()) {
        launch.demand->accesses.clear();
        launch.demand->flops = pattern == Pattern::short_pause ? 100 : 1000;
        workload.launches.push_back(launch);
    }
    workload.corrections["stream"]["cpu"].all.compute = cpu_dilution;
    workload.corrections["stream"]["gpu"].all.compute = gpu_dilution;
    return workload;
}

struct Sample {
    Variant variant;
    std::size_t point = 0;
    Profile profile;
};

/// Each variant at the lowest, middle and top clock.
std::vector<Sample> sample_alone(Bench& bench, DeviceId device) {
    const std::size_t top = bench.points(device).size() - 1;
    std::vector<Sample> samples;
    for (const Pattern pattern : {Pattern::steady, Pattern::short_pause, Pattern::long_pause, Pattern::strided}) {
        for (const double dilution : dilutions) {
            bench.load(triad(pattern, dilution, dilution), "stream");
            for (const std::size_t point : std::set<std::size_t>{0, top / 2, top}) {
                samples.push_back({{dilution, pattern}, point, bench.profile(device, point)});
            }
        }
    }
    return samples;
}

/// Calls `visit` with the profiles of each variant without a pause at its two highest clocks, the lower first.
template <typename Visit>
void for_each_clock_pair(const std::vector<Sample>& samples, std::size_t top, Visit visit) {
    for (std::size_t i = 1; i < samples.size(); ++i) {
        if (top > 0 && samples[i].point == top && !samples[i].variant.has_pause())
            visit(samples[i - 1].profile, samples[i].profile);
    }
}

/// A search over C1 and C2 for the least error in Eq. 13.
CpuScaling fit_cpu_scaling(const std::vector<Sample>& samples, std::size_t top) {
    CpuScaling best;
    double least_error = HUGE_VAL;
    for (int tenths = -10; tenths <= 30; ++tenths) {
        for (int percent = 0; percent <= 100; percent += 10) {
            const CpuScaling trial{std::pow(10, tenths / 10.0), percent / 100.0};
            double error = 0;
            for_each_clock_pair(samples, top, [&](const Profile& slow, const Profile& fast) {
                const Seconds scaled = trial.time(slow.cpu, slow.time, slow.point.frequency, fast.point.frequency);
                error += std::pow(std::log(scaled / fast.time), 2);
            });
            if (error >= least_error) continue;
            least_error = error;
            best = trial;
        }
    }
    return best;
}

GpuScaling fit_gpu_scaling(const std::vector<Sample>& samples, const Bench& bench, DeviceId gpu) {
    const Platform& platform = bench.platform();
    const ProcessorModel& model = platform.devices[gpu].processor();
    GpuScaling scaling{std::max(model.memory.l1_miss_cycles, 1.0),
                       platform.devices[platform.memories[model.attached_to]].dram().latency};
    std::vector<Observation> observations;
    for_each_clock_pair(samples, bench.points(gpu).size() - 1, [&](const Profile& slow, const Profile& fast) {
        const double latency_growth =
            scaling.memory_latency(fast.point.frequency) / scaling.memory_latency(slow.point.frequency);
        const double following = (fast.gpu.miss_cycles() / slow.gpu.miss_cycles() - 1) / (latency_growth - 1);
        if (!(following > 1e-6) || !std::isfinite(following)) return;
        const double odds = std::min(following, 0.99) / (1 - std::min(following, 0.99));
        observations.push_back({{std::log(slow.gpu.l2_misses_per_cycle())}, std::log(odds / slow.gpu.l2_miss_rate())});
    });
    if (observations.empty()) return scaling;
    const Line line = fit_line(observations);
    scaling.odds_factor = std::exp(line.intercept);
    scaling.odds_exponent = line.slope;
    return scaling;
}

StreamCoRun run_together(Bench& bench, DevicePair devices, const Sample& cpu, const Sample& gpu) {
    bench.load(triad(cpu.variant.pattern, cpu.variant.dilution, gpu.variant.dilution), "stream");
    bench.set_clock(devices.cpu, cpu.point);
    bench.set_clock(devices.gpu, gpu.point);
    Shares shares = all_on(devices.gpu, bench.platform());
    shares[devices.cpu] = std::clamp(cpu_time_share * (gpu.profile.time / cpu.profile.time), 1e-3, 0.9);
    shares[devices.gpu] -= shares[devices.cpu];
    const DeviceResult own = bench.run(shares).devices.at(bench.platform().devices[devices.cpu].name);
    return {cpu.profile.rates, gpu.profile.rates, own.contention_s / (own.busy_s - own.launch_s - own.contention_s)};
}

StreamRun as_run(const Sample& sample, double intensity) {
    return {fmt::format("{} {}", sample.variant.dilution, static_cast<int>(sample.variant.pattern)),
            sample.profile.point.frequency, intensity, sample.profile.rates};
}

}  // namespace

double gpu_intensity(const GpuCounters& counters) {
    return counters.miss_cycles() / std::max({counters.arithmetic_instructions, counters.load_store_instructions, 1.0});
}

StreamSurvey survey_streams(Bench bench, DevicePair devices) {
    const std::vector<Sample> cpu = sample_alone(bench, devices.cpu);
    const std::vector<Sample> gpu = sample_alone(bench, devices.gpu);
    const std::size_t cpu_top = bench.points(devices.cpu).size() - 1;
    const std::size_t gpu_top = bench.points(devices.gpu).size() - 1;
    StreamSurvey survey{fit_cpu_scaling(cpu, cpu_top), fit_gpu_scaling(gpu, bench, devices.gpu), {}};
    for (const Sample& sample : cpu)
        survey.runs.cpu.push_back(as_run(sample, survey.cpu.intensity(sample.profile.cpu)));
    for (const Sample& sample : gpu) survey.runs.gpu.push_back(as_run(sample, gpu_intensity(sample.profile.gpu)));
    for (const Sample& on_cpu : cpu) {
        for (const Sample& on_gpu : gpu) {
            const bool is_worth_running = on_cpu.point >= cpu_top / 2 && on_gpu.point == gpu_top;
            if (!is_worth_running || on_cpu.variant.pattern != on_gpu.variant.pattern) continue;
            const StreamCoRun run = run_together(bench, devices, on_cpu, on_gpu);
            if (run.slowdown <= largest_slowdown) survey.runs.together.push_back(run);
        }
    }
    if (survey.runs.together.empty()) throw RunError{"even the lightest STREAM on the GPU starves the CPU"};
    return survey;
}

}  // namespace soctwin::analytic
