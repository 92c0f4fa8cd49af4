#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "common/trace/trace_sink.hpp"

namespace soctwin {

inline constexpr int capture_format_version = 1;

/// The files of a capture folder, which docs/reference/captures.md describes.
namespace capture_file {
inline constexpr const char* header = "capture.yaml";
inline constexpr const char* samples = "samples.csv";
inline constexpr const char* spans = "spans.csv";
inline constexpr const char* results = "results.csv";
}  // namespace capture_file

bool is_capture(const std::filesystem::path& folder);

/// `folder` if it is a capture, or else the captures directly inside it, as a campaign leaves them, by name.
std::vector<std::filesystem::path> captures_in(const std::filesystem::path& folder);

/// Every whole row, wherever the files were cut off. Results join `header.attributes`.
Trace read_capture(const std::filesystem::path& folder);
/// The same, with a warning for each file of which something is left out.
Trace read_capture(const std::filesystem::path& folder, std::vector<std::string>& warnings);

/// The header and the results alone.
TraceHeader read_capture_header(const std::filesystem::path& folder);

/// Appends rows to a new capture. Any thread may call it.
class CaptureWriter final : public TraceSink {
public:
    /// Throws an InputError if `folder` cannot be made or already holds a capture.
    CaptureWriter(std::filesystem::path folder, const TraceHeader& header);

    std::size_t add_channel(ChannelKind kind, const std::string& name) override;
    void add_sample(std::size_t channel, Seconds time, double value) override;
    void add_span(const Span& span) override;
    /// An attribute that is known only once the run is under way. The last of a name stands.
    void add_result(const std::string& name, const std::string& value);
    void add_result(const std::string& name, double value);

    /// Hands the rows to the kernel, so that they outlive this process. Throws a RunError on a full disk.
    void flush();
    /// Also waits for the disk, so that they outlive a power cut.
    void sync();

    const std::filesystem::path& folder() const { return folder_; }

private:
    using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

    File start(const char* name, const char* columns) const;
    static void append(const File& file, const std::string& row);

    std::filesystem::path folder_;
    std::mutex mutex_;
    /// Per channel, the cells between a row's time and its value.
    std::vector<std::string> channel_cells_;
    File samples_{nullptr, nullptr};
    File spans_{nullptr, nullptr};
    File results_{nullptr, nullptr};
};

}  // namespace soctwin
