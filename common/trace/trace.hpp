#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/units.hpp"

namespace soctwin {

enum class ChannelKind { power, temperature, frequency, voltage, utilization, bandwidth, counter };

std::string_view name_of(ChannelKind kind);
/// The one unit that channels of this kind are held in: W, C, MHz, V, 1, B/s or 1/s.
std::string_view unit_of(ChannelKind kind);
std::optional<ChannelKind> channel_kind_named(std::string_view name);

/// One signal with its own time stamps, which rise. A missing sample is absent, never zero.
/// A rate (power, utilization, bandwidth, counter) is the mean since the previous sample.
///
/// Names follow the platform file: a rail or clock is "big", a sensor or a core's utilization is
/// "big0", a counter is "big0.0x1b", and the whole board's power is "board".
struct Channel {
    ChannelKind kind = ChannelKind::power;
    std::string name;
    std::vector<double> time_s;
    std::vector<double> value;
};

/// A stretch in which one device worked on one kernel.
struct Span {
    std::string device;
    std::string kernel;
    Seconds start;
    Seconds end;
    std::uint64_t work_groups = 0;
};

enum class TraceOrigin { simulated, measured };

struct TraceHeader {
    TraceOrigin origin = TraceOrigin::measured;
    /// The resolved scenario as YAML; empty if unknown.
    std::string scenario;
    /// Further facts, such as the source's checksum.
    std::map<std::string, std::string> attributes;
};

/// A run, simulated or measured.
struct Trace {
    TraceHeader header;
    std::vector<Channel> channels;
    std::vector<Span> spans;

    /// Null if there is no such channel.
    const Channel* find(ChannelKind kind, std::string_view name) const;
    /// From the first sample or span to the last.
    Seconds duration() const;
};

}  // namespace soctwin
