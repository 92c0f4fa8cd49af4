#pragma once

#include <future>

#include "common/files/bundle.hpp"
#include "hw-bridge/campaign/graphics_load.hpp"
#include "hw-bridge/campaign/native_loads.hpp"
#include "hw-bridge/opencl/bound_kernel.hpp"
#include "hw-bridge/session/recording.hpp"
#include "workloads/description/kernel_program.hpp"

namespace soctwin::bridge {

inline constexpr BundleFolder microbenchmark_folder{"microbenchmark", "configs/campaigns/microbenchmarks"};

/// A workload file with a `measure` block, which says what its speed means.
struct Microbenchmark {
    KernelProgram program;
    /// What CPU cores run in place of the kernels, if anything.
    const NativeLoad* native = nullptr;
    /// What a GPU draws in place of the kernels, if anything. An iteration is a frame.
    std::optional<GraphicsLoad> graphics;
    /// The attribute that takes the result, such as "flops_per_s".
    std::string result;
    /// How many of the result's units one iteration holds.
    double count = 1;
    /// The result is the time of one unit, not units per second.
    bool is_interval = false;
    /// For the capture, with `experiment` among them.
    std::map<std::string, std::string> attributes;
};

Microbenchmark read_microbenchmark(yaml::Node document);

/// The cores on which a device runs it natively; none if the device runs its kernels.
CpuList native_cores(const Rig& rig, const Microbenchmark& benchmark, const std::string& device);

/// A microbenchmark, ready to run on several devices or cores at once.
class MicrobenchmarkRun {
public:
    MicrobenchmarkRun(Rig& rig, const Microbenchmark& benchmark, const std::vector<std::string>& devices);
    ~MicrobenchmarkRun();

    void describe(TraceHeader& header) const;
    /// Loads all devices for `duration`, or until the board is too hot.
    void start(Seconds duration);
    /// Waits for the end, and records what each device achieved, under names that start with `prefix`.
    Interval finish(Recording& recording, const std::string& prefix);

private:
    struct Worker;

    void add_cores(const std::string& device, const CpuList& cores);
    void add_graphics(const std::string& device, const GraphicsLoad& load);
    void add_opencl(const Target& target);

    Rig& rig_;
    const Microbenchmark& benchmark_;
    std::vector<Target> targets_;
    std::vector<std::unique_ptr<Worker>> workers_;
    std::vector<std::future<void>> jobs_;
    Seconds start_;
    Seconds deadline_{1e18};
};

}  // namespace soctwin::bridge
