#pragma once

#include "common/console/command_line.hpp"
#include "common/files/file_kind.hpp"
#include "common/files/output_file.hpp"
#include "common/files/used_files.hpp"

// How every command treats the files that it writes: it reserves each before the work, and writes each by itself.
namespace soctwin::cli {

/// Throws an InputError if the file is an input or another output, is of another kind, or cannot be written.
/// From then on, reading it is an InputError.
void reserve_output(const std::filesystem::path& path, FileKind kind);

/// The same without `check_content`, which the caller runs once its inputs are read. A YAML output may be one of them,
/// and the user must then not be told to delete it.
void reserve_output_name(const std::filesystem::path& path, FileKind kind, InPlace in_place = InPlace::no);

/// The value of `flag`, reserved, if it was given.
std::optional<std::string> output_path(const Arguments& arguments, FileKind kind, const std::string& flag = "--output");

/// Calls `write`, and returns whether it worked. A failure is printed and makes the exit status 1, but the command
/// goes on to its other outputs and its summary.
bool attempt_output(const std::function<void()>& write);

/// Writes a whole file, as `attempt_output` does.
bool save_output(const std::filesystem::path& path, std::string_view content);

bool has_any_output_failed();

}  // namespace soctwin::cli
