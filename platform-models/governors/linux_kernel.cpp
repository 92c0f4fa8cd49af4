#include "platform-models/governors/linux_kernel.hpp"

#include <algorithm>

namespace soctwin {
namespace {

/// Up to 6.1, Linux lets changes of the clock take a thousandth of the time.
constexpr double latency_multiplier = 1000;
constexpr Seconds longest_delay_of_6_1 = milliseconds(10);
constexpr double latency_multiplier_of_6_12 = 1.5;
constexpr Seconds delay_without_latency = milliseconds(1);

}  // namespace

Seconds LinuxKernel::transition_delay(const Clock& clock) const {
    const Seconds latency = transition_latency.value_or(clock.switch_delay);
    if (latency == Seconds{}) return delay_without_latency;
    if (version == Version::v6_12) return latency_multiplier_of_6_12 * latency;
    // 3.10 has no schedutil, so it gets the rule of the nearest kernel that has.
    return std::min(latency_multiplier * latency, longest_delay_of_6_1);
}

Seconds LinuxKernel::sampling_rate(const Clock& clock) const {
    const Seconds delay = version == Version::v3_10
                              ? latency_multiplier * transition_latency.value_or(clock.switch_delay)
                              : transition_delay(clock);
    return std::max(delay, 2 * tick);
}

LinuxKernel read_linux_kernel(const yaml::Value& value) {
    const yaml::Fields fields = value.fields({"version", "hz", "transition_latency"});
    LinuxKernel kernel;
    if (const auto version = fields.optional("version"))
        kernel.version = static_cast<LinuxKernel::Version>(version->one_of({"3.10", "6.1", "6.12"}, "version"));
    if (const auto hz = fields.optional("hz")) kernel.tick = read_tick(*hz);
    if (const auto latency = fields.optional("transition_latency"))
        kernel.transition_latency = latency->quantity<Seconds>({0, 1});
    return kernel;
}

Seconds read_tick(const yaml::Value& hz) { return Seconds{1 / static_cast<double>(hz.whole(10, 10'000))}; }

}  // namespace soctwin
