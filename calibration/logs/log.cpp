#include "calibration/logs/log.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "calibration/logs/checksum.hpp"
#include "calibration/logs/clock_check.hpp"
#include "calibration/logs/sensor_faults.hpp"
#include "calibration/logs/time_series.hpp"
#include "common/error.hpp"
#include "common/store/hdf5_trace.hpp"
#include "common/text/strings.hpp"
#include "common/trace/capture.hpp"
#include "common/trace/capture_quality.hpp"

namespace soctwin {
namespace {

namespace fs = std::filesystem;

void assume_fan(const logs::LogFormat& format, Trace& trace) {
    if (format.fan_duty) trace.header.attributes[assumed_fan_attribute] = fmt::format("{}", *format.fan_duty);
}

void reject_faults(Log& log, const Place& place, const logs::LogFormat& format) {
    logs::reject_sensor_faults(log.trace, format.has_drop_outs, place, log.notes);
    logs::check_clocks(log.trace, format.clocks, place, log.notes);
    tidy_channels(log.trace);
    log.trace.header.attributes["source_sha256"] = log.notes.sha256;
    log.trace.header.attributes["source_format"] = log.notes.format;
}

Log from_trace(Trace trace, const char* format, const fs::path& checked_file) {
    Log log{std::move(trace), 0, {format, sha256_of_file(checked_file), {}, {}}};
    for (const Channel& channel : log.trace.channels) log.samples = std::max(log.samples, channel.value.size());
    return log;
}

Log open_capture(const fs::path& path, const Place& place) {
    if (!is_capture(path)) {
        const std::vector<fs::path> inside = captures_in(path);
        throw InputError{place, inside.empty() ? "this folder is not a capture; give a log file or a capture's folder"
                                               : fmt::format("this folder holds {} captures; give one, such as {}",
                                                             inside.size(), quote(inside.front().string()))};
    }
    std::vector<std::string> warnings;
    Log log = from_trace(read_capture(path, warnings), "capture", path / capture_file::samples);
    log.notes.warnings = std::move(warnings);
    reject_faults(log, place, logs::LogFormat{});
    return log;
}

Log open_hdf5(const fs::path& path, const Place& place) {
    Log log = from_trace(read_hdf5_trace(path), "hdf5", path);
    const TraceHeader& header = log.trace.header;
    // A simulation has no sensor faults, and an imported trace has lost them already.
    if (header.origin == TraceOrigin::measured && header.attributes.count("source_format") == 0) {
        reject_faults(log, place, logs::LogFormat{});
    }
    // A trace of release 0.1.0 names its log's format, but lacks what that format says of the fan.
    if (const auto name = header.attributes.find("source_format"); name != header.attributes.end()) {
        for (const logs::LogFormat& format : logs::bundled_formats()) {
            if (format.name == name->second) assume_fan(format, log.trace);
        }
    }
    tidy_channels(log.trace);
    return log;
}

Log open_text(const fs::path& path, const Place& place, const LogOptions& options) {
    logs::LogTable table = logs::read_log_table(path, options, logs::RowsAre::moments);
    const logs::LogFormat format = table.format;
    Log log = logs::to_time_series(std::move(table));
    reject_faults(log, place, format);
    assume_fan(format, log.trace);
    if (log.trace.channels.empty()) {
        throw InputError{place, "no column holds a usable measurement; check the sensors and the header's units"};
    }
    return log;
}

}  // namespace

Rejected& Rejected::operator+=(const Rejected& other) {
    broken_rows += other.broken_rows;
    time_steps += other.time_steps;
    unreadable += other.unreadable;
    spikes += other.spikes;
    drop_outs += other.drop_outs;
    counter_wraps += other.counter_wraps;
    return *this;
}

Log open_log(const fs::path& path, const LogOptions& options) {
    const Place place{printable(path.string())};
    std::error_code absent;
    const bool is_folder = fs::is_directory(path, absent);
    if (!is_folder && !is_hdf5(path)) return open_text(path, place, options);
    Log log = is_folder ? open_capture(path, place) : open_hdf5(path, place);
    if (options.format) log.notes.warnings.push_back(place.name + ": --format is for text logs and was not used");
    for (const auto& [caveat, text] : quality_of(log.trace).caveats) {
        if (caveat != Caveat::simulated) log.notes.warnings.push_back(place.name + ": " + text);
    }
    return log;
}

void tidy_channels(Trace& trace) {
    std::vector<Channel>& channels = trace.channels;
    channels.erase(std::remove_if(channels.begin(), channels.end(), [](const Channel& c) { return c.value.empty(); }),
                   channels.end());
    std::sort(channels.begin(), channels.end(),
              [](const Channel& a, const Channel& b) { return std::tie(a.kind, a.name) < std::tie(b.kind, b.name); });
}

}  // namespace soctwin
