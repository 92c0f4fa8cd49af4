#pragma once

#include <mutex>

#include "common/units.hpp"
#include "hw-bridge/opencl/device_buffer.hpp"
#include "workloads/coherence/buffer_copies.hpp"
#include "workloads/description/buffer.hpp"

namespace soctwin::bridge {

/// Moves of one kind, and the time that they took.
struct MoveTotals {
    Seconds time;
    std::uint64_t count = 0;
    std::uint64_t bytes = 0;

    MoveTotals& operator+=(const MoveTotals& other) {
        time += other.time;
        count += other.count;
        bytes += other.bytes;
        return *this;
    }
};

/// What was done outside kernels.
struct DataTimes {
    /// By lane.
    std::vector<MoveTotals> transfer;
    /// The host's passes over contested bytes: one to save them, and one for each lane's changes.
    MoveTotals merge;
};

/// One buffer across the lanes of a run. It carries out the moves that `BufferCopies` asks for.
class SharedBuffer {
public:
    SharedBuffer(const Buffer& buffer, std::size_t lanes, DataTimes& times);

    /// Each lane in turn.
    void add_lane(const DeviceContext& device, MemoryPath path);
    cl_mem memory(std::size_t lane) const { return lanes_[lane].memory(); }
    /// The copy that a lane works on.
    std::size_t copy_of(std::size_t lane) const { return lanes_[lane].is_in_place() ? BufferCopies::host : lane + 1; }

    /// Brings the present content into the host's array.
    const HostArray& collect();
    /// Back to the initial content.
    void reset();
    void assign(const HostArray& content);

    /// Brings only those bytes into the host's array.
    const HostArray& collect(const ByteRanges& ranges);
    /// The host's array, which the caller fills with new content.
    const HostArray& overwrite();
    const HostArray& overwrite(const ByteRanges& ranges);

    /// Gives a part what it touches, ahead of time.
    void prefetch(const PartUse& part);
    /// Before parts run at once. `pattern` names writes that hit the same bytes from the same lanes each time, with no
    /// lane reading another's. While only those follow, their merge is put off.
    void begin_parts(const std::vector<PartUse>& parts, std::optional<std::size_t> pattern = {});
    /// Before lanes take chunks of a launch as they go, and then on a lane's own thread before each chunk, unless it
    /// works in place.
    void begin_chunks(const PartUse& whole);
    void begin_chunk(const PartUse& chunk);

private:
    void carry_out(const std::vector<Transfer>& transfers, const HostArray& source);
    void save(const ByteRanges& ranges);
    void merge();

    const Buffer& buffer_;
    DataTimes& times_;
    HostArray host_;
    /// For a merge: the content before the launch, and one lane's after it.
    HostArray before_;
    HostArray written_;
    std::vector<DeviceBuffer> lanes_;
    BufferCopies copies_;
    /// The merges that are still to do, and what the chunks that they come from may have written.
    std::vector<Transfer> merges_;
    ByteRanges chunks_writes_;
    std::optional<std::size_t> pattern_;
    std::mutex chunk_mutex_;
};

}  // namespace soctwin::bridge
