#pragma once

#include "hw-bridge/record/recorded_calls.hpp"

namespace soctwin::bridge {

struct RecordedProgram {
    std::vector<std::string> words;
    /// Where the interposer left its logs.
    fs::path logs;
    /// On the bridge's clock.
    Seconds start;
    Seconds end;
    /// The mean of the cores that it ran on; 0 if that is unknown.
    Hertz clock;
};

/// Writes workload.yaml with its sources and data in `folder`, and adds to `recorded.gaps`. With no launch to replay
/// it writes nothing, and returns false.
bool write_replay(const RecordedProgram& program, RecordedCalls& recorded, const fs::path& folder);

}  // namespace soctwin::bridge
