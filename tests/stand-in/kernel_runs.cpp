#include "tests/stand-in/kernel_runs.hpp"

#include "common/scenario_document.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"
#include "hw-bridge/system/pinned_thread.hpp"
#include "tests/stand-in/scheduler.hpp"
#include "workloads/description/workload.hpp"

namespace soctwin::stand_in {
namespace {

/// The programs that the shipped and the planned campaigns run. Each has its size as its last argument.
Launch program_launch(const KernelRun& run) {
    for (const char* name : {"polybench/syrk", "polybench/2mm", "polybench/gesummv"}) {
        yaml::Node document = load_workload_document(name);
        yaml::set_path(document, "sizes.n", yaml::Node::scalar(std::to_string(run.integers.rbegin()->second)));
        for (const Launch& launch : read_workload(yaml::Value{document}).launches) {
            if (launch.kernel == run.kernel) return launch;
        }
    }
    throw std::logic_error{"the stand-in has no demand for " + run.kernel};
}

GroupCost cost_of(const KernelRun& run, const Device& device) {
    // A piece costs what it does within a range that fills the device.
    const NdRange long_range{1, {run.range.local[0] << 20U, 1, 1}, run.range.local};
    Demand demand;
    demand.vector_width = 4;
    if (run.kernel == "arithmetic") {
        demand.flops = 32.0 * run.integers.at(2);
        demand.toggle_rate = run.integers.at(3) / 64.0;
    } else if (run.kernel == "triad") {
        const Access read{1, 0, Bytes{16}, {1, 0, 0}, {}};
        demand.flops = 8;
        demand.accesses = {read, read, {0, 1, read.element, read.item_stride, {}}};
    } else if (run.kernel == "fill" || run.kernel == "mirror") {
        demand.accesses = {{run.kernel == "mirror" ? 1.0 : 0.0, 1, Bytes{4}, {1, 0, 0}, {}}};
    } else if (run.kernel != "nothing") {
        const Launch launch = program_launch(run);
        return group_cost(device, *launch.demand, launch.range, hidden_correction(run.kernel, device.name));
    }
    return group_cost(device, demand, long_range);
}

const GroupCost& cached_cost(const KernelRun& run, const Device& device) {
    static std::map<std::tuple<std::string, std::string, std::map<unsigned, int>>, GroupCost> costs;
    const auto [entry, is_new] = costs.try_emplace({run.kernel, device.name, run.integers});
    if (is_new) entry->second = cost_of(run, device);
    return entry->second;
}

/// The driver's work on the host's first free core. If all are loaded, it takes as long in one's place.
void enqueue_on_host() {
    const Platform& platform = twin().platform();
    static GroupCost cost;
    cost.serial_cycles = platform.runtime.enqueue_cycles;
    for (int cpu = 0; twin().core(cpu).whole.clock == platform.devices[*platform.runtime.host].clock; ++cpu) {
        if (!twin().core(cpu).is_busy) return run_on(twin().core(cpu), Job::on_one_core(cost, 1));
    }
    wait_for(cost.serial_cycles / platform.clock_of(*platform.runtime.host).points.back().frequency);
}

}  // namespace

Seconds run_kernel(const KernelRun& run) {
    enqueue_on_host();
    const Seconds start = twin().time();
    const std::uint64_t groups = run.range.groups();
    const bridge::CpuList cpus = own_cpus().empty() ? bridge::usable_cpus() : own_cpus();
    HiddenTwin::Unit& first = run.gpu ? twin().gpu(*run.gpu) : twin().core(cpus.front());
    const Seconds latency = first.whole.processor().launch_latency;
    if (run.gpu) {
        const std::uint64_t waves = groups / first.whole.cores;
        run_on(first, {&cached_cost(run, first.whole), latency, first.whole.cores, static_cast<double>(waves),
                       groups % first.whole.cores, 1});
        return twin().time() - start - latency;
    }
    std::vector<std::future<void>> jobs;
    for (std::size_t i = 0; i < cpus.size() && i < groups; ++i) {
        HiddenTwin::Unit& core = twin().core(cpus[i]);
        const std::uint64_t own = (groups + cpus.size() - 1 - i) / cpus.size();
        Job job = Job::on_one_core(cached_cost(run, core.whole), static_cast<double>(own));
        job.latency = latency;
        jobs.push_back(spawn({cpus[i]}, [&core, job] { run_on(core, job); }));
    }
    bridge::wait_for_all(jobs);
    return twin().time() - start - latency;
}

}  // namespace soctwin::stand_in
