#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/device_list.hpp"
#include "common/units.hpp"
#include "platform-models/description/ids.hpp"

namespace soctwin {

struct OperatingPoint {
    Hertz frequency;
    Volts voltage;
};

/// One clock and the rail that follows it.
struct Clock {
    /// The name of the device that states its operating points.
    std::string name;
    /// Slowest first.
    std::vector<OperatingPoint> points;
    /// Work stops for this long at each change.
    Seconds switch_delay;

    std::size_t top() const { return points.size() - 1; }
    std::vector<double> frequencies_mhz() const {
        std::vector<double> all;
        all.reserve(points.size());
        for (const OperatingPoint& point : points) all.push_back(in_megahertz(point.frequency));
        return all;
    }
};

struct Cache {
    Bytes size;
    Bytes line{64};
    /// 0 if the index is hashed, so that strides cause no conflicts.
    double ways = 0;
    /// Each core has one of this size.
    bool is_private = false;
};

/// A cache between devices' own and the DRAM: an L3 or a system cache.
struct SharedCache {
    std::string name;
    Cache cache;
    /// Of a hit.
    Seconds latency;
};

/// One core's cache of address translations.
struct Tlb {
    double entries = 64;
    /// What a miss costs: core cycles, and lines of the page table that are read from DRAM.
    double miss_cycles = 0;
    double miss_reads = 0;
};

/// What lies between a core and the DRAM bus.
struct MemoryPath {
    /// Per core.
    Cache l1;
    /// Shared by the device's cores, unless it is private.
    Cache l2;
    /// Core cycles lost to an L1 miss, and to handling an L2 miss.
    double l1_miss_cycles = 0;
    double l2_miss_cycles = 0;
    /// DRAM reads that one core has in flight: when they are scattered, and when they are in order.
    double miss_overlap = 1;
    double stream_overlap = 1;
    Bytes page{4096};
    /// Added to a miss of the last cache, if the next one is a page or more away.
    Seconds page_walk;
    Tlb tlb = {};
    /// The load/store pipe's time for a store, in loads.
    double store_cost = 1;
    /// The sharpness of the soft maximum of a core's own time and its stalls. At 1 they add.
    double overlap = 1;
    /// Behind `l2`, the nearest first.
    std::vector<SharedCache> shared = {};
};

struct CpuCore {
    double instructions_per_cycle = 1;
    double memory_ops_per_cycle = 1;
    double scalar_flops_per_cycle = 1;
    double vector_flops_per_cycle = 1;
    /// What the OpenCL runtime spends on each work-item and work-group.
    double item_cycles = 0;
    double group_cycles = 0;
    /// To leave a work-item at a barrier and take up the next.
    double barrier_cycles = 0;
    Bytes vector_register{16};
};

/// A Mali shader core with arithmetic, load/store and texture pipes.
struct TripipeCore {
    double arithmetic_pipes = 1;
    /// Per arithmetic pipe.
    double scalar_flops_per_cycle = 1;
    double vector_flops_per_cycle = 1;
    /// The most threads and work-groups resident at once.
    double threads = 256;
    double groups = 16;
    /// Tripipe overhead per thread, and task-manager overhead per work-group.
    double thread_cycles = 0;
    double task_cycles = 0;
    /// Fewer resident threads than this leave the pipes idle, and have fewer misses in flight. Without it any number
    /// fills the pipes, and it takes all the `threads` to overlap the most misses.
    std::optional<double> threads_to_fill = {};
};

/// A compute unit that runs work-items in wavefronts, one instruction for all of a wavefront's lanes.
struct SimtCore {
    double lanes = 64;
    /// Work-items in a wavefront.
    double wavefront = 64;
    double flops_per_lane = 2;
    /// The most wavefronts and work-groups resident at once.
    double wavefronts = 40;
    double groups = 16;
    /// Fewer resident wavefronts than this leave lanes idle.
    double wavefronts_to_fill = 4;
    /// Work-items served per cycle, by the cache and by local memory.
    double memory_lanes = 16;
    double local_lanes = 32;
    Bytes local_memory{65536};
    /// Per wavefront at each barrier, and per work-group.
    double barrier_cycles = 0;
    double task_cycles = 0;
};

/// What the dearer operations cost, in plain ones.
struct OperationCosts {
    double double_flop = 2;
    double division = 10;
    double function = 30;
    double atomic = 20;
};

/// The way between the host's copy of a buffer and a device's own: a bus, or a copy with cache maintenance.
struct Link {
    BytesPerSecond bandwidth;
    /// Of each transfer.
    Seconds latency;
};

/// How a runtime hands a range's work-groups to a device's cores.
enum class Dealing {
    /// One at a time, to the first core that is free.
    on_demand,
    /// To each core an equal number of consecutive ones.
    blocks,
    /// One to each core in turn, whether it is free or not.
    in_turn,
};

struct Leakage {
    static constexpr Celsius reference_temperature{60};

    /// Per core, at 1 V and the reference temperature.
    Watts power;
    /// The rise that doubles it.
    Kelvin doubling{30};
    double voltage_exponent = 2;
};

struct PowerModel {
    /// Switched per core and cycle by a core that never stalls, beyond `idle_capacitance`.
    Farads capacitance;
    /// Switched per core and cycle whatever the core does.
    Farads idle_capacitance;
    /// A stalled core's switching, relative to `capacitance`.
    double stalled_activity = 1;
    /// The share of `capacitance` that stops switching when no operand bit flips.
    double data_dependence = 0;
    /// Drawn by the whole device at any clock and temperature.
    Watts base;
    /// The share of `base` that is drawn in full only at the top operating point, and falls with V² f.
    double clocked_base = 0;
    Leakage leakage;
    /// At the top operating point. It falls with V².
    JoulesPerByte transfer_energy;
    /// Replaces the operating points' voltages where the rail does not follow them.
    std::optional<Volts> fixed_voltage;
    /// Empty if there is none.
    std::filesystem::path counter_model;
    /// For a memory, what the shared caches in front of it draw.
    Watts caches;
};

enum class Arbitration { priority, fair, weighted };

/// The latency at one load, as a multiple of the unloaded one. The load is a share of the bandwidth.
struct CurvePoint {
    double load = 0;
    double stretch = 1;
};

struct Dram {
    /// Sustained, and unloaded, at the top clock.
    BytesPerSecond bandwidth;
    Seconds latency;
    /// The part of the latency that stretches as the DRAM clock falls.
    double clocked_latency = 0;
    /// How steeply latency rises with load.
    double queueing = 0;
    /// How much of the load of lower-priority masters a master still queues behind.
    double lower_priority_delay = 0;
    Arbitration arbitration = Arbitration::priority;
    /// The bus's time for a byte that is written, in bytes that are read.
    double write_cost = 1;
    /// By rising load. If it is given, it stands in place of `queueing`.
    std::vector<CurvePoint> curve = {};
    /// How many requests it serves at once. With more, the latency stays flat up to a higher load.
    double banks = 1;
    /// What masters such as a display read at all times. They are served first.
    BytesPerSecond steady = {};
};

/// The values that a bundled device had in release 0.1.0, where they differ. That release's fits rest on them.
struct Format1Timing {
    std::optional<double> instructions_per_cycle;
    std::optional<double> groups;
    std::optional<double> l1_miss_cycles;
    std::optional<double> miss_overlap;
    std::optional<double> stream_overlap;
    std::optional<Seconds> page_walk;
};

/// How a device runs the layers of a network. The costs are in flops at its peak rate; an NPU has none of them.
struct LayerRates {
    /// The share of the peak rate that products reach, and that depthwise convolutions do.
    double efficiency = 0.6;
    double depthwise_efficiency = 0.15;
    /// Of any other operation, of copying a value to unfold or transform it, and of loading a weight.
    double operation_cost = 10;
    double copy_cost = 64;
    double weight_cost = 4;
    /// Scale the waits for DRAM, and the dynamic power.
    double stall = 1;
    double activity = 1;
    /// By `Precision`, a factor on the peak rate. 0 if it lacks the type.
    std::array<double, 3> speed{1, 1, 2};
    /// Before each layer, and before it takes over from another device.
    Seconds latency{20e-6};
    Seconds hand_over{100e-6};
};

/// What every device that runs kernels or layers has.
struct ProcessorModel {
    /// The memory whose bus it shares.
    MemoryId attached_to;
    /// From enqueueing a range to its first work-group.
    Seconds launch_latency;
    /// On the DRAM bus, higher goes first.
    double bus_priority = 0;
    double bus_weight = 1;
    MemoryPath memory;
    OperationCosts operations;
    /// What the OpenCL runtime spends to call each work-item. A thread mapping does without it.
    double call_cycles = 0;
    Dealing dealing = Dealing::on_demand;
    /// Absent if it works on the host's own copy of each buffer.
    std::optional<Link> link;
    Format1Timing format_1;
    LayerRates layers;
};

/// A state in which a core sleeps.
struct IdleState {
    /// Of one core, in place of its clock's switching and its leakage.
    Watts power;
    /// The shortest idle time for which the state pays.
    Seconds residency;
    Seconds wake_up;
};

struct Cpu : ProcessorModel {
    CpuCore core;
    /// By rising residency.
    std::vector<IdleState> idle_states = {};
    /// What Linux takes a core to do in a cycle, in any unit that the clusters share.
    std::optional<double> capacity_dmips_mhz = {};
};

struct Gpu : ProcessorModel {
    std::variant<TripipeCore, SimtCore> core;
};

/// An accelerator that runs only the layers of networks. Each core has an array of multipliers.
struct Npu : ProcessorModel {
    /// The array holds that many weights of each of that many filters, and takes a pixel a cycle.
    double rows = 1;
    double columns = 1;
    /// Other operations a cycle, beside the array.
    double vector_lanes = 1;
    Bytes scratchpad;
    /// Operators, each with where it is named. It has all but `lacks`, or if `has` is not empty, only those.
    std::map<std::string, Place> has = {};
    std::map<std::string, Place> lacks = {};
};

/// A CPU cluster, a GPU core group, an NPU or a memory.
struct Device {
    std::string name;
    /// In the order of `DeviceKind`.
    std::variant<Cpu, Gpu, Npu, Dram> model;
    std::size_t cores = 1;
    /// Of one core with its share of the device's cache; 0 if not stated.
    double core_area_m2 = 0;
    ClockId clock;
    PowerModel power;
    /// If not, it gives off no heat, and its energy is unknown.
    bool states_power = true;
    /// The thermal node that each core heats; empty if the device heats none.
    std::vector<NodeId> heats;

    DeviceKind kind() const { return static_cast<DeviceKind>(model.index()); }
    bool is_processor() const { return kind() != DeviceKind::memory; }
    /// Each throws std::bad_variant_access on a device of another kind.
    const ProcessorModel& processor() const {
        if (const auto* cpu = std::get_if<Cpu>(&model)) return *cpu;
        if (const auto* npu = std::get_if<Npu>(&model)) return *npu;
        return std::get<Gpu>(model);
    }
    ProcessorModel& processor() { return const_cast<ProcessorModel&>(std::as_const(*this).processor()); }
    const Dram& dram() const { return std::get<Dram>(model); }
    Dram& dram() { return std::get<Dram>(model); }
};

}  // namespace soctwin
