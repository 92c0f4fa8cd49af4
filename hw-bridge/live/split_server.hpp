#pragma once

#include "common/files/temporary_folder.hpp"
#include "hw-bridge/live/live_split.hpp"

namespace soctwin::bridge {

/// Takes the launches of a program's processes, on a socket in a folder that only this user can enter.
class SplitServer {
public:
    explicit SplitServer(LiveSettings settings);
    ~SplitServer() = default;
    SplitServer(const SplitServer&) = delete;
    SplitServer& operator=(const SplitServer&) = delete;

    std::string socket_path() const { return folder_.path() / "socket"; }
    /// Answers what comes within that time. Returns whether anything came.
    bool serve(Seconds wait);
    const LiveTotals& totals() const { return totals_; }

private:
    LiveSettings settings_;
    LiveTotals totals_;
    TemporaryFolder folder_;
    Descriptor listener_;
    std::list<LiveSplit> processes_;
};

}  // namespace soctwin::bridge
