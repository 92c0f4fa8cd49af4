#pragma once

// All that a governor, splitter or scheduler of your own needs. Build it with the compiler that built soctwin:
//
//     g++ -std=c++17 -O2 -shared -fPIC -I PREFIX/include mine.cpp -o mine.so

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "result.hpp"

namespace soctwin::plugin {

/// Rises whenever this header or `State` changes, so that a library that would misread them is refused.
inline constexpr int interface_version = 2;
/// Rises with it, unless fields were only appended to what plug-ins get by reference.
inline constexpr int oldest_loadable_version = 1;

/// The scenario's tunables for the plug-in. One that the constructor does not ask for is an error.
class Tunables {
public:
    virtual double number(const char* name, double otherwise) const = 0;

protected:
    ~Tunables() = default;
};

/// The whole board, as a policy may read and steer it. Bad arguments throw a std::runtime_error.
class Board {
public:
    virtual State state() const = 0;
    /// The device's operating points, the slowest first.
    virtual std::vector<double> frequencies_mhz(const std::string& device) const = 0;
    /// 1 without a fan.
    virtual std::size_t fan_levels() const = 0;

    /// One of the device's operating points, such as "1400MHz". Under a governor that follows the load, its ceiling.
    virtual void set_frequency(const std::string& device, const std::string& frequency) = 0;
    /// Shares by device, as in a scenario's `split`, for the launches that have not started.
    virtual void set_split(const std::map<std::string, double>& shares) = 0;
    /// The level at which the fan runs unless a trip asks for more.
    virtual void set_fan_level(std::size_t level) = 0;

protected:
    ~Board() = default;
};

/// What one clock did since the last sample.
struct ClockSample {
    double time_s;
    double elapsed_s;
    /// The busiest core's busy share of the time, stalls included, and the share in which it did not stall.
    double load;
    double executing;
    /// Indices into the frequencies: the present one, and the highest that the ceiling and the trips allow.
    std::size_t point;
    std::size_t highest;
    /// The hottest sensor's reading; NaN on a platform without sensors.
    double hottest_c;
    /// Valid during the call.
    Board* board = nullptr;
};

/// Each run makes a new one for each clock, as `Yours(frequencies_mhz, tunables)`, with the slowest frequency first.
/// The constructor may throw a std::exception to refuse its tunables.
class Governor {
public:
    virtual ~Governor() = default;

    /// Between samples; asked once. At least 100 us.
    virtual double period_s() const = 0;
    /// The index of the frequency to run at. The twin holds it under `highest`.
    virtual std::size_t choose(const ClockSample& sample) = 0;
};

struct Device {
    const char* name;
    bool is_gpu;
    /// How many work-groups it runs at once.
    std::uint64_t cores;
};

/// A device is free, and the launch has work left.
struct WorkRequest {
    double time_s;
    const char* kernel;
    /// An index into the devices.
    std::size_t device;
    /// Work-groups: those of the whole launch, and those not yet handed out.
    std::uint64_t groups;
    std::uint64_t groups_left;
    /// The device's last chunk, which may be of an earlier launch; 0 before its first.
    std::uint64_t last_groups;
    double last_duration_s;
    /// Valid during the call.
    Board* board = nullptr;
};

/// Each run makes a new one, as `Yours(devices, tunables)`.
class Splitter {
public:
    virtual ~Splitter() = default;

    /// How many of the next work-groups the device gets. With 0 it sits out the rest of this launch.
    virtual std::uint64_t take(const WorkRequest& request) = 0;
};

/// One core of a CPU cluster.
struct Core {
    const char* name;
    const char* cluster;
    /// What it does at its top clock, as a share of what the fastest core does.
    double capacity;
};

/// A core at one moment, without the thread that is being placed.
struct CoreState {
    /// Whether it is online and among the thread's `cpus`.
    bool is_allowed;
    /// The runnable ones, the OpenCL runtime's workers included.
    std::size_t threads;
    /// As Linux tracks it, in the unit of a capacity.
    double utilization;
    /// What the trips and the ceiling leave of its capacity.
    double capacity;
};

/// A thread starts or wakes, its core has gone offline, or a period has passed.
struct ThreadRequest {
    double time_s;
    /// Its program, or APPLICATION/TASK, and its number there.
    const char* program;
    std::size_t thread;
    /// An index into the cores: where it runs or last ran. Absent when it starts.
    std::optional<std::size_t> core;
    /// Whether it is on that core now.
    bool is_running;
    /// 0 when it starts. Its `uclamp` has not been applied.
    double utilization;
    double uclamp_min;
    double uclamp_max;
    /// 1 at nice 0.
    double weight;
    std::vector<CoreState> cores;
    /// Valid during the call.
    Board* board = nullptr;
};

/// Each run makes a new one, as `Yours(cores, tunables)`. The threads of one core share it by their weights.
class Scheduler {
public:
    virtual ~Scheduler() = default;

    /// How often every runnable thread is placed again; asked once. 0 for never, or else at least 100 us.
    virtual double period_s() const { return 0; }
    /// The index of the core to run on, which must be allowed.
    virtual std::size_t place(const ThreadRequest& request) = 0;
};

}  // namespace soctwin::plugin

// Write one of these, or one of each, outside any namespace.
#define SOCTWIN_GOVERNOR(Class)                                                                              \
    extern "C" int soctwin_governor_version() { return soctwin::plugin::interface_version; }                 \
    extern "C" soctwin::plugin::Governor* soctwin_make_governor(const std::vector<double>& frequencies_mhz,  \
                                                                const soctwin::plugin::Tunables& tunables) { \
        return new Class(frequencies_mhz, tunables);                                                         \
    }

#define SOCTWIN_SPLITTER(Class)                                                                                      \
    extern "C" int soctwin_splitter_version() { return soctwin::plugin::interface_version; }                         \
    extern "C" soctwin::plugin::Splitter* soctwin_make_splitter(const std::vector<soctwin::plugin::Device>& devices, \
                                                                const soctwin::plugin::Tunables& tunables) {         \
        return new Class(devices, tunables);                                                                         \
    }

#define SOCTWIN_SCHEDULER(Class)                                                                                   \
    extern "C" int soctwin_scheduler_version() { return soctwin::plugin::interface_version; }                      \
    extern "C" soctwin::plugin::Scheduler* soctwin_make_scheduler(const std::vector<soctwin::plugin::Core>& cores, \
                                                                  const soctwin::plugin::Tunables& tunables) {     \
        return new Class(cores, tunables);                                                                         \
    }
