#include "hw-bridge/session/recording.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "common/text/strings.hpp"
#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

TraceHeader with_state(const Rig& rig, TraceHeader header) {
    header.attributes.merge(board_state(rig.board));
    header.attributes.try_emplace("role", "fit");
    if (!rig.platform.name.empty()) header.attributes["platform"] = rig.platform.name;
    // So that readings from a copy of a board's files never pass for measurements.
    if (!rig.board.is_this_machine()) {
        header.attributes["sysroot"] = rig.board.root;
        header.attributes.erase("stand_in");
    }
    return header;
}

}  // namespace

void check_capture_folder(const fs::path& folder) {
    const Place place{printable(folder.string())};
    if (is_capture(folder)) throw InputError{place, "this folder already holds a capture; choose a new one"};
    fs::path nearest = fs::absolute(folder.empty() ? "." : folder);
    while (!is_present(nearest)) nearest = nearest.parent_path();
    if (folder.empty() || !fs::is_directory(nearest) || access(nearest.c_str(), W_OK) != 0) {
        throw InputError{
            place, fmt::format("{} is not a folder that you can write to; choose another", quote(nearest.string()))};
    }
}

void describe(const ClockRequests& clocks, TraceHeader& header) {
    for (const auto& [name, request] : clocks) {
        if (request.frequency)
            header.attributes["frequency_mhz." + name] = fmt::format("{:g}", in_megahertz(*request.frequency));
    }
}

void describe(const std::vector<Target>& targets, TraceHeader& header) {
    for (const Target& target : targets) {
        header.attributes["device." + target.name] = target.description();
        if (target.is_stand_in) {
            header.attributes["stand_in"] =
                fmt::format("{} ran on a {} device", target.name, target.lanes.front().device->type);
        }
    }
}

Recording::Recording(Rig& rig, const fs::path& folder, TraceHeader header)
    : rig_{rig}, writer_{folder, with_state(rig, std::move(header))} {
    // Without this wait, the first rows would show the clocks and the load of what came before.
    sleep_for(rig.sensors.lag());
    origin_ = now();
    rig_.monitor.attach(writer_, origin_);
}

Recording::~Recording() {
    try {
        rig_.monitor.detach();
    } catch (const std::exception& error) {
        rig_.options.notify(error.what());
    }
}

void Recording::add_span(Span span) {
    span.start -= origin_;
    span.end -= origin_;
    writer_.add_span(span);
}

void Recording::add_timing(Seconds start, Seconds end) {
    add_result("start_s", (start - origin_).value());
    add_result("time_s", (end - start).value());
}

void Recording::finish(const std::string& status) {
    rig_.monitor.detach();
    // The status vouches for the rows, so they reach the disk first.
    writer_.sync();
    writer_.add_result("status", status);
    writer_.sync();
}

}  // namespace soctwin::bridge
