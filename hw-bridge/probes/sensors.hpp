#pragma once

#include "hw-bridge/probes/probe.hpp"

namespace soctwin::bridge {

struct SensorOptions {
    /// A shell command that prints the whole board's power; empty for none.
    std::string meter;
    /// CPU events, and "gpu" for the GPU's counters.
    std::vector<std::string> counters;
    /// Between samples.
    Seconds period{0.1};
};

/// Every probe that a board has, as one list of channels under the board's names.
class Sensors {
public:
    struct Channel {
        Signal signal;
        /// No two channels of a kind share one.
        std::string name;
        /// How many readings were too wild to be true.
        std::uint64_t rejected = 0;
        /// Whether the latest was a temperature too high to be true.
        bool is_off_scale = false;
    };

    Sensors(const Board& board, const SensorOptions& options);

    const std::vector<Channel>& channels() const { return channels_; }
    const std::map<fs::path, std::string>& switches() const { return findings_.switches; }
    Seconds lag() const { return findings_.lag; }
    const std::vector<std::string>& problems() const { return findings_.problems; }

    /// One reading per channel.
    std::vector<Reading> read(Seconds time);

private:
    Findings findings_;
    std::vector<Channel> channels_;
    /// For each of the probes' signals, whether it is among the channels.
    std::vector<bool> is_kept_;
};

/// With no name, any of that kind.
bool has_channel(const Sensors& sensors, ChannelKind kind, const std::string& name = "");

}  // namespace soctwin::bridge
