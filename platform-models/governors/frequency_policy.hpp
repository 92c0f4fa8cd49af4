#pragma once

#include <memory>

#include "common/yaml/reader.hpp"
#include "platform-models/description/device.hpp"
#include "platform-models/governors/linux_kernel.hpp"

namespace soctwin {
namespace plugin {
class Board;
}

/// What one clock's devices did since the last sample.
struct LoadSample {
    Seconds time;
    Seconds elapsed;
    /// The busiest core's busy share of the time, stalls included. For a memory, the share of its bandwidth in use.
    double load = 0;
    /// That core's share of the time in which it did not stall.
    double executing = 0;
    Hertz mean_frequency;
    /// Whether a core is busy from now on.
    bool is_busy = false;
    /// The present operating point, and the highest that the ceiling and the trips allow.
    std::size_t point = 0;
    std::size_t highest = 0;
    std::optional<Celsius> hottest = {};
    /// The highest point that the user allows, whatever the trips do. Absent for the top.
    std::optional<std::size_t> ceiling = {};
    /// For users' own policies. Null where the SoC runs no scenario.
    plugin::Board* board = nullptr;
    /// The share of the top clock that the scheduler asks for. A sample with it has only `time` and `highest` too.
    std::optional<double> demand = {};

    /// In whole percent, as Linux has it.
    double load_percent() const;
};

/// A cpufreq or devfreq governor that follows the load. It starts at the lowest operating point.
class FrequencyPolicy {
public:
    virtual ~FrequencyPolicy() = default;

    virtual Seconds period() const = 0;
    /// Whether it also runs when work starts or stops.
    virtual bool follows_tasks() const { return false; }
    /// The operating point that it wants. Wanting more than `sample.highest` is what counts as being throttled.
    virtual std::size_t choose(const LoadSample& sample) = 0;
};

/// Those that a kind of device can have. The first three hold one clock, and have no policy.
std::vector<std::string> frequency_governor_names(DeviceKind kind);
/// Those of every kind.
std::vector<std::string> frequency_governor_names();

/// `tunables` is a map, by Linux's names. Null for a governor that holds one clock.
std::unique_ptr<FrequencyPolicy> make_frequency_policy(const std::string& name, const Clock& clock,
                                                       const yaml::Value& tunables, const LinuxKernel& kernel = {});

}  // namespace soctwin
