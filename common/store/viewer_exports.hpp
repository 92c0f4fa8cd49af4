#pragma once

#include <filesystem>

#include "common/trace/trace.hpp"

// A trace in other tools' formats. Each file appears whole or not at all.
namespace soctwin {

/// The Trace Event JSON that Perfetto opens: a track of slices for each device, and a counter for each channel.
void write_perfetto_trace(const std::filesystem::path& path, const Trace& trace);

/// A value change dump for GTKWave, in nanoseconds: a real for each channel, and a busy bit for each device.
void write_vcd_trace(const std::filesystem::path& path, const Trace& trace);

/// HotSpot's power trace: a column for each rail, and a row of mean watts for each interval, which is returned.
/// It also writes the interval file. Throws an InputError if the trace has no power.
Seconds write_ptrace(const std::filesystem::path& path, const Trace& trace);

/// HotSpot takes no comment in a power trace, so the interval lies beside it, as a config of one line.
std::filesystem::path interval_file_of(const std::filesystem::path& ptrace);

}  // namespace soctwin
