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

/// Throws an InputError if the name says that the file is of another kind, or is that of a capture's file.
void check_name(const std::filesystem::path& path, FileKind kind);

/// Throws an InputError if a file exists whose name does not tell its kind, such as "out", "run.txt" or any CSV or
/// YAML file, unless its start or its top-level keys show this kind.
void check_content(const std::filesystem::path& path, FileKind kind);

}  // namespace soctwin
