#pragma once

#include <filesystem>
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

/// Whether the file starts with HDF5's signature.
bool is_hdf5(const std::filesystem::path& path);

}  // namespace soctwin
