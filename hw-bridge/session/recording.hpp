#pragma once

#include "hw-bridge/session/rig.hpp"

namespace soctwin::bridge {

/// Throws an InputError unless a capture can be made in `folder`. Call it before long work.
void check_capture_folder(const fs::path& folder);

/// The attributes that say which clocks were set and which devices the names stood for.
void describe(const ClockRequests& clocks, TraceHeader& header);
void describe(const std::vector<Target>& targets, TraceHeader& header);

/// One capture in the making, which gets the rig's samples for as long as it lasts.
class Recording {
public:
    /// Waits until the sensors show the board's present state, which joins the header.
    Recording(Rig& rig, const fs::path& folder, TraceHeader header);
    /// Without `finish`, the capture has no status.
    ~Recording();

    /// Its times are on the bridge's clock.
    void add_span(Span span);
    void add_result(const std::string& name, double value) { writer_.add_result(name, value); }
    void add_result(const std::string& name, const std::string& value) { writer_.add_result(name, value); }
    /// When the load began on the bridge's clock, and when it ended.
    void add_timing(Seconds start, Seconds end);

    /// The capture's time 0, on the bridge's clock.
    Seconds origin() const { return origin_; }

    void flush() { writer_.flush(); }
    void finish(const std::string& status);

private:
    Rig& rig_;
    CaptureWriter writer_;
    Seconds origin_;
};

}  // namespace soctwin::bridge
