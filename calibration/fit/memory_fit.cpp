#include "calibration/fit/memory_fit.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "calibration/compare/attributes.hpp"
#include "calibration/fit/benchmark_figures.hpp"
#include "calibration/fit/least_squares.hpp"
#include "calibration/fit/parameter_fit.hpp"
#include "platform-models/memory/memory_system.hpp"

namespace soctwin {
namespace {

/// Residuals are logarithms of ratios.
constexpr Noise benchmark_noise{0.03, 1};
/// A working set has to be this many times the last cache for nearly every load to reach the DRAM.
constexpr double beyond_cache = 4;
/// Where a platform states no latency, the fit starts from this one, since it cannot scale 0.
constexpr Seconds typical_latency{100e-9};

/// One capture's figures on one memory.
struct Benchmark {
    bool is_latency;
    Hertz memory_clock;
    std::vector<DeviceFigure> results;
    /// The streams that ran beside a latency experiment.
    std::vector<DeviceFigure> beside;
};

Benchmark read_benchmark(const Platform& platform, MemoryId memory, const BoardLog& log) {
    const bool is_latency = text_attribute(log.trace, "experiment") == "latency";
    Benchmark benchmark{is_latency, clock_during(platform.clock_of(platform.memories[memory]), log), {}, {}};
    for (const DeviceFigure& figure : figures_of(platform, log, is_latency ? "latency_s" : "bandwidth_bytes_per_s")) {
        const Device& device = platform.devices[figure.device];
        const ProcessorModel& model = device.processor();
        if (model.attached_to != memory || working_set_of(log) < beyond_cache * model.memory.l2.size) continue;
        // A GPU's dependent load also waits in its own pipeline, which is not the memory's latency.
        if (!is_latency || device.kind() == DeviceKind::cpu) benchmark.results.push_back(figure);
    }
    for (const DeviceFigure& figure : figures_of(platform, log, "bandwidth_bytes_per_s", "beside.")) {
        if (platform.devices[figure.device].processor().attached_to == memory) benchmark.beside.push_back(figure);
    }
    return benchmark;
}

/// STREAM's triad on vectors of four floats, far larger than any cache.
struct Triad {
    GroupCost cost;
    Bytes counted;
};

Triad triad_on(const Device& device) {
    const bool is_cpu = device.kind() == DeviceKind::cpu;
    const double per_item = is_cpu ? 65536 : 1;
    const NdRange range{1, {std::uint64_t{1} << (is_cpu ? 10U : 26U), 1, 1}, {is_cpu ? 1U : 64U, 1, 1}};
    const Bytes element{16};
    Demand demand;
    demand.flops = 8 * per_item;
    demand.integer_ops = per_item;
    demand.vector_width = 4;
    demand.loops = {per_item};
    const Access read{1, 0, element, {per_item, 0, 0}, {1}};
    const Access write{0, 1, element, read.item_stride, read.loop_stride};
    demand.accesses = {read, read, write};
    return {group_cost(device, demand, range), 3 * per_item * static_cast<double>(range.group_size()) * element};
}

/// What the streams put on the bus, which is more than they count.
BytesPerSecond traffic_of(const Platform& platform, const std::vector<DeviceFigure>& streams) {
    BytesPerSecond traffic;
    for (const DeviceFigure& stream : streams) {
        const Triad triad = triad_on(platform.devices[stream.device]);
        traffic += BytesPerSecond{stream.measured} * (triad.cost.traffic / triad.counted);
    }
    return traffic;
}

/// A master that another starves gets what that one leaves, which a slight error in the bandwidth multiplies. So a rate
/// is compared on the scale of the rate that it would have alone.
double rate_residual(Hertz predicted, Hertz measured, Hertz alone) {
    return measured > alone / 2 ? log_ratio(predicted.value(), measured.value()) : 2 * ((predicted - measured) / alone);
}

void add_residuals(const Platform& platform, const Benchmark& benchmark, std::vector<double>& residuals) {
    const MemoryId memory = platform.devices[benchmark.results.front().device].processor().attached_to;
    DramModel dram = dram_model_of(platform, memory);
    dram.set_clock(benchmark.memory_clock);
    const std::vector<DeviceId> masters = platform.processors_on(memory);
    const auto master_of = [&](DeviceId device) {
        return static_cast<std::size_t>(std::find(masters.begin(), masters.end(), device) - masters.begin());
    };
    PerDevice<Triad> triads(platform.devices.size());
    std::vector<BusLoad> loads(masters.size());
    for (const DeviceFigure& stream : benchmark.is_latency ? benchmark.beside : benchmark.results) {
        triads[stream.device] = triad_on(platform.devices[stream.device]);
        loads[master_of(stream.device)] = {&triads[stream.device].cost, stream.clock, stream.busy_cores};
    }
    for (const DeviceFigure& result : benchmark.results) {
        const std::size_t master = master_of(result.device);
        if (!benchmark.is_latency) {
            const Hertz measured =
                BytesPerSecond{result.measured} / (result.busy_cores * triads[result.device].counted);
            const Hertz alone = benchmark.results.size() > 1 ? dram.alone(loads[master]) : measured;
            residuals.push_back(rate_residual(dram.share(loads)[master], measured, alone));
        } else if (loads[master].cost != nullptr) {
            // A master has one load, so streams on the chasing core's own cluster count by their measured traffic.
            const double utilization = traffic_of(platform, benchmark.beside) / dram.capacity();
            residuals.push_back(log_ratio(dram.latency(utilization).value(), result.measured));
        } else {
            GroupCost chase;
            chase.exposed_misses = 1;
            chase.traffic = platform.devices[result.device].processor().memory.l2.line;
            std::vector<BusLoad> with_chase = loads;
            with_chase[master] = {&chase, result.clock, result.busy_cores};
            const Hertz measured = 1 / Seconds{result.measured};
            const Hertz alone = benchmark.beside.empty() ? measured : dram.alone(with_chase[master]);
            residuals.push_back(rate_residual(dram.share(with_chase)[master], measured, alone));
        }
    }
}

/// Which of the memory's experiments the logs hold, so that only the others are advised.
class MemoryAdvice {
public:
    MemoryAdvice(const Platform& platform, MemoryId memory) : platform_{platform}, memory_{memory} {}

    void add(const Benchmark& benchmark) {
        if (benchmark.results.empty()) (benchmark.is_latency ? has_unusable_chase_ : has_unusable_stream_) = true;
        for (const DeviceFigure& result : benchmark.results) {
            if (benchmark.is_latency) {
                chase_clocks_.insert(benchmark.memory_clock);
            } else if (benchmark.results.size() > 1) {
                streams_together_ = true;
            } else {
                stream_alone_.insert(result.device);
                if (result.busy_cores == 1) stream_on_one_core_.insert(result.device);
            }
        }
    }

    Advice on_latency() const {
        if (!chase_clocks_.empty()) return {"", "the captures chase pointers through the DRAM"};
        if (has_unusable_chase_)
            return {"repeat them on a CPU, to their end, with a working set that large", unusable("latency")};
        return {"capture the latency experiment with a working set far beyond the caches"};
    }

    Advice on_clocked_latency() const {
        if (chase_clocks_.empty()) return on_latency();
        if (chase_clocks_.size() > 1) return {"", "the captures chase pointers at several memory clocks"};
        return {platform_.clock_of(platform_.memories[memory_]).top() > 0 ? "add a second memory clock" : "",
                "the captures chase pointers at one memory clock"};
    }

    Advice on_bandwidth() const {
        if (streams_together_ && !stream_alone_.empty())
            return {"", "the captures stream on devices alone and together"};
        if (streams_together_) return {"add each device alone", "the captures stream on several devices at once"};
        if (!stream_alone_.empty()) {
            return {platform_.processors_on(memory_).size() > 1 ? "add several devices at once" : "",
                    "the captures stream on one device at a time"};
        }
        if (has_unusable_stream_) return {"repeat them to their end, with arrays that large", unusable("stream")};
        return {"capture the stream experiment on each device alone and on all together"};
    }

    Advice on_overlap(DeviceId device) const {
        const std::string& name = platform_.devices[device].name;
        // A GPU's cores cannot be loaded one by one.
        const bool is_cpu = platform_.devices[device].kind() == DeviceKind::cpu;
        if ((is_cpu ? stream_on_one_core_ : stream_alone_).count(device) > 0)
            return {"", fmt::format("the captures stream on {}{} alone", is_cpu ? "one core of " : "", name)};
        return {fmt::format("add a stream on {}{} alone", is_cpu ? "one core of " : "", name),
                "the captures stream on " + name};
    }

private:
    static std::string unusable(const char* experiment) {
        return fmt::format("the {} captures are not whole runs over {} times the last cache or more", experiment,
                           beyond_cache);
    }

    const Platform& platform_;
    MemoryId memory_;
    std::set<Hertz> chase_clocks_;
    std::set<DeviceId> stream_alone_;
    std::set<DeviceId> stream_on_one_core_;
    bool streams_together_ = false;
    bool has_unusable_chase_ = false;
    bool has_unusable_stream_ = false;
};

FittedValues fit_one_memory(Platform& platform, MemoryId id, const std::vector<BoardLog>& logs, const FitScope& scope) {
    const double log_spread = scope.log_spread;
    ParameterFit fit{benchmark_noise, scope};
    std::set<DeviceId> streamers;
    MemoryAdvice advice{platform, id};
    bool has_runs = false;
    for (const BoardLog& log : logs) {
        const std::string experiment = text_attribute(log.trace, "experiment");
        if (experiment != "latency" && experiment != "stream") continue;
        const Benchmark benchmark = read_benchmark(platform, id, log);
        advice.add(benchmark);
        if (benchmark.results.empty()) continue;
        for (const DeviceFigure& result : benchmark.results) {
            has_runs = true;
            if (!benchmark.is_latency) streamers.insert(result.device);
        }
        fit.add_run([&platform, benchmark](std::vector<double>& all) { add_residuals(platform, benchmark, all); });
    }

    Device& memory = platform.devices[platform.memories[id]];
    Dram& dram = memory.dram();
    const std::string key = "devices." + memory.name + ".";
    const Advice chase = advice.on_latency();
    const Advice together = advice.on_bandwidth();
    if (!has_runs) {
        if (!scope.includes("devices." + memory.name)) return {};
        return {undetermined(key + "latency", dram.latency, chase),
                undetermined(key + "bandwidth", dram.bandwidth, together),
                undetermined(key + "queueing", dram.queueing, together)};
    }
    if (dram.latency == Seconds{}) dram.latency = typical_latency;
    fit.vary(dram.latency, Prior::log_normal(log_spread, 1e-9, 1e-3), key + "latency", chase);
    fit.vary(dram.clocked_latency, fraction_prior, key + "clocked_latency", advice.on_clocked_latency());
    fit.vary(dram.bandwidth, Prior::log_normal(log_spread, 1e6, 1e14), key + "bandwidth", together);
    fit.vary(dram.queueing, Prior::positive(dram.queueing, log_spread, 1, 0.01, 100), key + "queueing", together);
    fit.vary(dram.lower_priority_delay, fraction_prior, key + "lower_priority_delay", together);
    for (const DeviceId i : streamers) {
        Device& device = platform.devices[i];
        fit.vary(device.processor().memory.stream_overlap, Prior::log_normal(log_spread, 0.1, 1e4),
                 "devices." + device.name + ".memory.stream_overlap", advice.on_overlap(i));
    }
    return fit.conclude();
}

}  // namespace

void add_stream_traffic(const Platform& platform, const BoardLog& log, Timeline& line) {
    if (text_attribute(log.trace, "experiment") != "stream" || !line.traffic_bytes_per_s.empty()) return;
    std::vector<DeviceFigure> streams;
    for (DeviceFigure& stream : figures_of(platform, log, "bandwidth_bytes_per_s")) {
        const MemoryId memory = platform.devices[stream.device].processor().attached_to;
        // The rail sees the mean over the gaps between launches too.
        const std::string key = "bandwidth_bytes_per_s." + platform.devices[stream.device].name;
        stream.measured = number_attribute(log.trace, key, log.name).value();
        if (platform.memories[memory] == platform.main_memory()) streams.push_back(stream);
    }
    if (streams.empty()) return;
    const double traffic = traffic_of(platform, streams).value();
    const double start_s = number_attribute(log.trace, "start_s", log.name).value_or(0);
    const double end_s = start_s + number_attribute(log.trace, "time_s", log.name).value_or(INFINITY);
    for (const double time_s : line.time_s)
        line.traffic_bytes_per_s.push_back(time_s > start_s && time_s <= end_s ? traffic : 0);
}

FittedValues fit_memory(Platform& platform, const std::vector<BoardLog>& logs, const FitScope& scope) {
    FittedValues values;
    for (const MemoryId id : platform.memories.ids()) append(values, fit_one_memory(platform, id, logs, scope));
    return values;
}

}  // namespace soctwin
