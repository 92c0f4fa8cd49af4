#include <fmt/core.h>

#include <algorithm>

#include "hw-bridge/campaign/microbenchmark.hpp"
#include "hw-bridge/opencl/co_execution.hpp"
#include "hw-bridge/system/clock.hpp"
#include "hw-bridge/system/software_renderer.hpp"

namespace soctwin::bridge {

CpuList native_cores(const Rig& rig, const Microbenchmark& benchmark, const std::string& device) {
    return benchmark.native != nullptr ? rig.mapping.cores_named(device) : CpuList{};
}

/// One core running a native load, one OpenCL device, or a GPU that draws.
struct MicrobenchmarkRun::Worker {
    Worker(std::string name, const CpuList& cpus) : device{std::move(name)}, thread{cpus} {}

    ~Worker() {
        if (scene) thread.start([this] { scene.reset(); }).wait();
    }

    std::string device;
    PinnedThread thread;
    std::optional<GraphicsScene> scene;
    /// Works until the deadline, and fills in those below.
    std::function<void()> work;
    double count = 0;
    Interval interval;
    /// In kernels; absent for a native load.
    std::optional<Seconds> busy;
};

MicrobenchmarkRun::MicrobenchmarkRun(Rig& rig, const Microbenchmark& benchmark, const std::vector<std::string>& devices)
    : rig_{rig}, benchmark_{benchmark} {
    rig.check_guard();
    if (benchmark.graphics) {
        add_graphics(devices.front(), *benchmark.graphics);
        return;
    }
    std::vector<std::string> through_opencl;
    for (const std::string& device : devices) {
        const CpuList cores = native_cores(rig, benchmark, device);
        cores.empty() ? through_opencl.push_back(device) : add_cores(device, cores);
    }
    if (!through_opencl.empty()) targets_ = rig.mapping.targets(through_opencl);
    for (const Target& target : targets_) add_opencl(target);
}

MicrobenchmarkRun::~MicrobenchmarkRun() = default;

void MicrobenchmarkRun::add_cores(const std::string& device, const CpuList& cores) {
    const double size = benchmark_.program.workload.sizes.at(benchmark_.native->size);
    for (const int core : cores) {
        Worker& worker = *workers_.emplace_back(std::make_unique<Worker>(rig_.board.cluster_of(device), CpuList{core}));
        NativeStep step;
        worker.thread.start([&] { step = benchmark_.native->prepare(size, cores.size()); }).get();
        worker.work = [this, &worker, step] {
            worker.interval.start = now();
            do {
                worker.count += step();
            } while (now() < deadline_ && !rig_.monitor.must_stop());
            worker.interval.end = now();
        };
    }
}

void MicrobenchmarkRun::add_graphics(const std::string& device, const GraphicsLoad& load) {
    Worker& worker = *workers_.emplace_back(std::make_unique<Worker>(device, rig_.options.host_cpus));
    worker.thread.start([&] { worker.scene.emplace(load); }).get();
    worker.work = [this, &worker, &load] {
        Seconds busy;
        worker.interval.start = now();
        do {
            const Seconds start = now();
            worker.scene->draw_frame();
            busy += now() - start;
            worker.count += benchmark_.count;
            if (load.frames_per_s > 0) sleep_for(std::min(start + Seconds{1 / load.frames_per_s}, deadline_) - now());
        } while (now() < deadline_ && !rig_.monitor.must_stop());
        worker.interval.end = now();
        worker.busy = busy;
    };
}

void MicrobenchmarkRun::add_opencl(const Target& target) {
    ExecutionOptions options;
    options.should_stop = [this] { return now() >= deadline_; };
    const auto execution =
        std::make_shared<CoExecution>(benchmark_.program, std::vector{target}, Split{SplitMethod::shares, {1}},
                                      Layout::contiguous, rig_.guarded(options));
    execution->warm_up(1);
    execution->stage();
    Worker& worker = *workers_.emplace_back(std::make_unique<Worker>(target.name, rig_.options.host_cpus));
    worker.work = [this, &worker, execution] {
        const RunTotals totals = execution->run(most_launches * most_launches);
        double groups = 0;
        for (const Launch& launch : benchmark_.program.workload.launches)
            groups += static_cast<double>(launch.range.groups());
        worker.count = benchmark_.count * static_cast<double>(totals.targets[0].work_groups) / groups;
        worker.interval = totals.interval;
        worker.busy = totals.targets[0].busy;
    };
}

void MicrobenchmarkRun::describe(TraceHeader& header) const {
    header.attributes.insert(benchmark_.attributes.begin(), benchmark_.attributes.end());
    bridge::describe(targets_, header);
    for (const auto& worker : workers_) {
        if (!worker->scene) continue;
        header.attributes["device." + worker->device] = worker->scene->renderer();
        if (is_software_renderer(worker->scene->renderer()))
            header.attributes["stand_in"] = worker->device + " ran on a software renderer";
    }
}

void MicrobenchmarkRun::start(Seconds duration) {
    start_ = now();
    deadline_ = start_ + duration;
    for (const auto& worker : workers_) jobs_.push_back(worker->thread.start(worker->work));
}

Interval MicrobenchmarkRun::finish(Recording& recording, const std::string& prefix) {
    wait_for_all(jobs_);
    std::map<std::string, std::vector<const Worker*>> by_device;
    for (const auto& worker : workers_) by_device[worker->device].push_back(worker.get());
    Interval whole{start_, start_};
    for (const auto& [device, workers] : by_device) {
        Span span{device, benchmark_.attributes.at("experiment"), start_, start_, 0};
        double rate = 0;
        for (const Worker* worker : workers) {
            rate += worker->count / worker->interval.length().value();
            span.end = std::max(span.end, worker->interval.end);
        }
        recording.add_span(span);
        whole.end = std::max(whole.end, span.end);
        const auto threads = static_cast<double>(workers.size());
        if (const std::optional<Seconds> busy = workers.front()->busy) {
            recording.add_result("busy_s." + device, busy->value());
        } else {
            recording.add_result(fmt::format("{}threads.{}", prefix, device), threads);
        }
        if (rate > 0)
            recording.add_result(fmt::format("{}{}.{}", prefix, benchmark_.result, device),
                                 benchmark_.is_interval ? threads / rate : rate);
    }
    return whole;
}

}  // namespace soctwin::bridge
