#pragma once

#include <string>
#include <vector>

#include "platform-models/description/device.hpp"
#include "platform-models/description/thermal.hpp"

namespace soctwin {

namespace yaml {
class Value;
}

/// What the operating system charges for threads.
struct ThreadCosts {
    /// To create, end and join one thread.
    double create_cycles = 60'000;
    /// The C library keeps this many stacks for reuse. Each thread alive beyond them costs more.
    double cached_stacks = 4;
    double fresh_stack_cycles = 60'000;
    /// Lost each time that the creator waits for its threads.
    Seconds wake{20e-6};
    /// To claim a chunk of work-items from a shared counter.
    double claim_cycles = 100;
    /// The most threads alive at once.
    std::size_t limit = 4096;
};

/// What a core loses when a thread moves to it, mostly in filling its caches.
struct MigrationCosts {
    Seconds within_cluster{10e-6};
    Seconds between_clusters{50e-6};
};

/// The OpenCL runtime as set up on a board.
struct RuntimeSetup {
    /// Which of a workload's corrections apply, and where a fit on this board is filed.
    std::string setup = "default";
    /// Those of the boards that this one is built on, the nearest first. They apply where its own has no correction.
    std::vector<std::string> inherited_setups;
    /// The CPU device that does the host's work; absent if there is none.
    std::optional<DeviceId> host;
    /// Host cycles to enqueue one launch on one device.
    double enqueue_cycles = 0;
    /// What a split without shares uses.
    std::vector<DeviceId> devices;
    ThreadCosts threads = {};
    /// How fast the host passes over bytes that several devices may have written.
    BytesPerSecond merge_rate{2e9};
    /// The cycles of the host's core that go to interrupts and other programs, at any clock.
    Hertz background = {};
    /// Whether the host waits for every device after every launch, as the bridge does, whatever the workload says.
    bool always_waits = true;
    MigrationCosts migration = {};
};

/// A device whose part came after the platform that it is on was measured.
struct NewPart {
    DeviceId device;
    /// The set-ups that were timed without it.
    std::vector<std::string> earlier_setups = {};
};

/// A board: its SoC, its cooling and its operating system's settings, checked for consistency.
struct Platform {
    std::string name;
    std::string description;
    PerDevice<Device> devices;
    PerClock<Clock> clocks;
    /// The devices that run kernels, in the order in which they take a launch's work-groups.
    std::vector<DeviceId> processors;
    PerMemory<DeviceId> memories;
    Thermal thermal;
    Environment environment;
    RuntimeSetup runtime;
    /// What is valid but probably not meant.
    std::vector<std::string> warnings;
    /// How the die differs from the one that the power and thermal values describe, a sentence each.
    std::vector<std::string> resized;
    std::vector<NewPart> new_parts;

    const Clock& clock_of(DeviceId device) const { return clocks[devices[device].clock]; }
    /// The first processor of that kind, which has the slowest cores.
    std::optional<DeviceId> first_of(DeviceKind kind) const;
    /// The memory that the host works in. A log's one figure for DRAM traffic is taken to be this one's.
    DeviceId main_memory() const;
    /// The CPU that feeds the devices and moves their data: the runtime's host, or else the first. Absent if there is
    /// none.
    std::optional<DeviceId> host_cpu() const { return runtime.host ? runtime.host : first_of(DeviceKind::cpu); }
    std::vector<DeviceId> processors_on(MemoryId memory) const;
    std::vector<DeviceId> devices_on(ClockId clock) const;
    /// Parallel to `processors`.
    std::vector<std::string> processor_names() const;
    /// Whether every device on that clock's rail does.
    bool states_rail_power(ClockId clock) const;
    /// One whose energy is unknown, which makes the whole run's unknown too.
    std::optional<DeviceId> processor_without_power() const;
};

inline constexpr std::size_t most_cores = 1024;
inline constexpr std::size_t most_thermal_nodes = 512;

Platform read_platform(const yaml::Value& document);
Platform load_platform(const std::string& name_or_path);

template <typename Things>
std::vector<std::string> names_of(const Things& things) {
    std::vector<std::string> names;
    names.reserve(things.size());
    for (const auto& thing : things) names.push_back(thing.name);
    return names;
}

/// The device, clock or node of that name.
template <typename Key, typename Named>
std::optional<Key> find_id(const IdTable<Key, Named>& things, std::string_view name) {
    for (const Key id : things.ids()) {
        if (things[id].name == name) return id;
    }
    return std::nullopt;
}

}  // namespace soctwin
