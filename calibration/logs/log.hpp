#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "common/trace/trace.hpp"

namespace soctwin {

inline constexpr std::uint64_t largest_log_bytes = std::uint64_t{1} << 30U;

/// The fan's duty in a log that does not record it, if the log's format states one.
inline constexpr const char* assumed_fan_attribute = "assumed_fan_duty";

/// What was wrong in a log, by cause.
struct Rejected {
    /// Rows that are cut short, have too many cells or have no readable time.
    std::size_t broken_rows = 0;
    /// Rows whose time does not follow the row before.
    std::size_t time_steps = 0;
    /// Cells that are neither a number nor a mark for "missing".
    std::size_t unreadable = 0;
    /// Values that the quantity cannot take, and jumps that no die can make.
    std::size_t spikes = 0;
    /// Zeros from a meter or sensor that did not answer.
    std::size_t drop_outs = 0;
    /// Falls in a running total. A wrap is undone; the sample at a restart is left out.
    std::size_t counter_wraps = 0;

    std::size_t total() const { return broken_rows + time_steps + unreadable + spikes + drop_outs + counter_wraps; }
    Rejected& operator+=(const Rejected& other);
};

/// How the reading of a log went.
struct LogNotes {
    /// A format's name or path, or "inferred", "capture" or "hdf5".
    std::string format;
    /// Of the file's bytes; for a capture, of its samples.
    std::string sha256;
    Rejected rejected;
    /// Each starts with the log's path. The caller shows them.
    std::vector<std::string> warnings;
};

struct Log {
    /// Channels are in order of kind, then name, and none is empty. A text log's time starts at 0.
    Trace trace;
    /// Rows kept from a text log; otherwise the length of the longest channel.
    std::size_t samples = 0;
    LogNotes notes;
};

struct LogOptions {
    /// A bundled log format or a format file. Without one, the log's header decides.
    std::optional<std::string> format;
};

/// Reads a capture folder, an HDF5 trace or a text log, and rejects the sensor faults in measured ones.
/// Throws an InputError where it would have to guess.
Log open_log(const std::filesystem::path& path, const LogOptions& options = {});

/// Puts channels in order of kind, then name, and removes empty ones.
void tidy_channels(Trace& trace);

}  // namespace soctwin
