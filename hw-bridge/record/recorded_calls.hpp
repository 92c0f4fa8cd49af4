#pragma once

#include <functional>
#include <map>
#include <set>

#include "common/trace/trace.hpp"
#include "hw-bridge/system/sysfs.hpp"

namespace soctwin::bridge {

struct RecordedSource {
    std::string options;
    /// The OpenCL device that first ran it.
    std::string device;
};

struct RecordedCalls {
    std::uint64_t calls = 0;
    std::uint64_t kernels = 0;
    std::map<fs::path, RecordedSource> sources;
    /// Doubts about the capture, and why the workload is incomplete.
    std::set<std::string> problems;
    std::set<std::string> gaps;
};

/// Reads the interposer's logs. Kernels go to `on_span`, and so do calls, as spans of the device "host".
RecordedCalls read_recorded_calls(const fs::path& folder, const std::function<void(const Span&)>& on_span);

/// One of the records that interposer/log_format.hpp lists as commands.
struct RecordedCommand {
    /// Its log's path up to the last dot, with which all its process's files begin.
    const std::string& process;
    const std::vector<std::string>& cells;
    /// Its line of contents, for one that has some. Empty if the program ended first.
    std::string content;

    /// Of a cell that holds a whole number.
    std::uint64_t number(std::size_t cell) const { return std::stoull(cells.at(cell)); }
};

/// Process by process, until `visit` returns false. It holds one line at a time. Each command has the
/// fields of its kind: a line that does not is a RunError.
void for_each_command(const fs::path& folder, const std::function<bool(const RecordedCommand&)>& visit);

}  // namespace soctwin::bridge
