#pragma once

#include "common/yaml/reader.hpp"
#include "platform-models/description/device.hpp"

namespace soctwin {

/// What a board's kernel decides for its cpufreq governors: a platform's `linux`.
struct LinuxKernel {
    enum class Version { v3_10, v6_1, v6_12 };

    Version version = Version::v6_12;
    /// 250 Hz is the default on arm64.
    Seconds tick = milliseconds(4);
    /// What the cpufreq driver declares, if that is not the clock's `switch_delay`.
    std::optional<Seconds> transition_latency;

    /// The default of schedutil's `rate_limit_us`.
    Seconds transition_delay(const Clock& clock) const;
    /// The default of ondemand's and conservative's `sampling_rate`.
    Seconds sampling_rate(const Clock& clock) const;
};

LinuxKernel read_linux_kernel(const yaml::Value& value);
/// The time between the scheduler's ticks, from a value of `hz`.
Seconds read_tick(const yaml::Value& hz);

}  // namespace soctwin
