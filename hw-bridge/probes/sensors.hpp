#pragma once

#include "hw-bridge/probes/probe.hpp"

namespace soctwin::bridge {

struct SensorOptions {
    /// A shell command that prints the whole board's power; empty for none.
    std::string meter;
    std::vector<std::string> counters;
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
    };

    Sensors(const Board& board, const SensorOptions& options);

    const std::vector<Channel>& channels() const { return channels_; }
    const std::vector<fs::path>& switches() const { return findings_.switches; }
    const std::vector<std::string>& problems() const { return findings_.problems; }

    /// One reading per channel.
    std::vector<Reading> read(Seconds time);

private:
    Findings findings_;
    std::vector<Channel> channels_;
};

}  // namespace soctwin::bridge
