#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "common/trace/trace_sink.hpp"

namespace soctwin {

/// The layout that is written, and the newest that is read.
inline constexpr int trace_format_version = 1;
/// Over all channels and spans of a file that is read into memory.
inline constexpr std::uint64_t most_trace_samples = 250'000'000;

/// Streams a run to an HDF5 file in flat memory. The file appears at `commit`; until then an earlier
/// one of that name is untouched. A write that fails does not stop the run: `commit` throws it as a RunError.
class Hdf5TraceWriter final : public TraceSink {
public:
    /// Throws an InputError if the file cannot be created.
    Hdf5TraceWriter(const std::filesystem::path& path, const TraceHeader& header);
    ~Hdf5TraceWriter() override;
    Hdf5TraceWriter(const Hdf5TraceWriter&) = delete;
    Hdf5TraceWriter& operator=(const Hdf5TraceWriter&) = delete;

    std::size_t add_channel(ChannelKind kind, const std::string& name) override;
    void add_sample(std::size_t channel, Seconds time, double value) override;
    void add_span(const Span& span) override;
    /// For channels that are already in memory. Those with equal times share one dataset for them.
    void add_whole_channels(const std::vector<Channel>& channels);
    /// For what is known only after the run.
    void add_attribute(const std::string& name, const std::string& text);
    void commit();

private:
    struct State;
    std::unique_ptr<State> state_;
};

void write_hdf5_trace(const std::filesystem::path& path, const Trace& trace);

/// Channels come in order of kind, then name. Throws an InputError for anything but a sound trace.
Trace read_hdf5_trace(const std::filesystem::path& path);

TraceHeader read_hdf5_header(const std::filesystem::path& path);

struct ChannelOutline {
    ChannelKind kind = ChannelKind::power;
    std::string name;
    std::uint64_t samples = 0;
};

/// What a trace holds, without its samples and spans.
struct TraceOutline {
    TraceHeader header;
    std::vector<ChannelOutline> channels;
    std::uint64_t spans = 0;
};

/// Is called with the outline, then with each channel's samples in blocks that are not empty, then with each span.
struct TraceVisitor {
    std::function<void(const TraceOutline&)> outline;
    std::function<void(std::size_t channel, const std::vector<double>& time_s, const std::vector<double>& value)>
        samples;
    std::function<void(const Span&)> span;
};

/// Reads a trace of any length in flat memory, in the order and with the checks of `read_hdf5_trace`.
void visit_hdf5_trace(const std::filesystem::path& path, const TraceVisitor& visitor);

bool has_hdf5_signature(const std::filesystem::path& path);

/// The same for a file that is about to be read, which it notes as an input.
bool is_hdf5(const std::filesystem::path& path);

}  // namespace soctwin
