#pragma once

#include <filesystem>

namespace soctwin {

/// What an output holds.
enum class FileKind {
    trace,
    exported_trace,
    trace_interval,
    sweep_table,
    page,
    platform,
    workload,
    counter_model,
    thread_runs,
    temperature_trace,
    steady_temperatures,
    buffer,
};

/// Throws an InputError if the name says that the file is of another kind. Where the name does not tell, as with
/// "out" or "run.txt", a file that exists must start as one of this kind does. The same holds for a CSV file, which
/// may be somebody's log.
void check_kind(const std::filesystem::path& path, FileKind kind);

}  // namespace soctwin
