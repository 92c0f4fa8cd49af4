#pragma once

#include <functional>
#include <map>
#include <set>

#include "common/trace/trace.hpp"
#include "hw-bridge/system/sysfs.hpp"

namespace soctwin::bridge {

struct RecordedBuffer {
    std::uint64_t bytes = 0;
    /// Its content, if that was saved whole.
    fs::path file;
    /// Or the four bytes that fill it, in hexadecimal.
    std::string word;
};

/// In the words of interposer/log_format.hpp, with files and buffers named by process too.
struct RecordedLaunch {
    std::string kernel;
    fs::path source;
    std::string offset;
    std::string global;
    std::string local;
    std::vector<std::string> arguments;

    bool operator==(const RecordedLaunch& other) const;
};

/// Whether an argument's second field is the id of a saved buffer.
bool names_memory(const std::string& argument);

struct RecordedSource {
    std::string options;
    /// The OpenCL device that first ran it.
    std::string device;
};

struct RecordedCalls {
    std::uint64_t calls = 0;
    std::uint64_t kernels = 0;
    std::map<std::string, RecordedBuffer> buffers;
    std::vector<RecordedLaunch> launches;
    std::map<fs::path, RecordedSource> sources;
    /// Doubts about the capture, and why the workload is incomplete.
    std::set<std::string> problems;
    std::set<std::string> gaps;
};

/// Reads the interposer's logs. Kernels go to `on_span`, and so do calls, as spans of the device "host".
RecordedCalls read_recorded_calls(const fs::path& folder, const std::function<void(const Span&)>& on_span);

/// Writes workload.yaml with its sources and inputs in `folder`, and adds to `recorded.gaps`.
/// Returns how many launches it lists; with none it writes nothing.
std::size_t write_replay(RecordedCalls& recorded, const fs::path& folder);

}  // namespace soctwin::bridge
