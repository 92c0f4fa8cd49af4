#pragma once

#include <optional>
#include <vector>

#include "common/units.hpp"
#include "hw-bridge/opencl/device_buffer.hpp"
#include "workloads/description/buffer.hpp"

namespace soctwin::bridge {

/// Time spent outside kernels.
struct DataTimes {
    /// By lane.
    std::vector<Seconds> transfer;
    Seconds merge;
};

/// One buffer across the lanes of a run, with the host's array as the common copy.
///
/// Nothing is assumed about where a kernel writes. When several lanes write at once, the host keeps the
/// array as it was, and takes from each lane the elements that differ from it. That is put off until
/// someone needs the result.
class SharedBuffer {
public:
    using Lanes = std::vector<std::size_t>;

    SharedBuffer(const Buffer& buffer, DataTimes& times);

    /// Each lane in turn.
    void add_lane(const DeviceContext& device, MemoryPath path);
    cl_mem memory(std::size_t lane) const { return copies_[lane].buffer.memory(); }
    const HostArray& host() const { return host_; }

    /// Back to the initial content.
    void reset();
    /// Gives `lanes` the present content.
    void share_with(const Lanes& lanes);
    /// The same, for lanes that are about to write. `pattern` names writes that hit the same elements from the same
    /// lanes each time, with no lane reading another's; while only those follow, nothing needs to move.
    void lend_to(const Lanes& lanes, std::optional<std::size_t> pattern);
    /// Brings all writes into the host's array. Returns an element to which two lanes gave different values, if any.
    std::optional<std::uint64_t> settle();
    /// Takes back the writes since `lend_to` was last called with several lanes.
    void undo();

private:
    struct Copy {
        DeviceBuffer buffer;
        bool is_current = false;
    };

    void outdate_copies();

    const Buffer& buffer_;
    DataTimes& times_;
    HostArray host_;
    HostArray before_;
    std::vector<Copy> copies_;
    /// The lanes with writes that are not settled.
    Lanes writers_;
    std::optional<std::size_t> pattern_;
};

}  // namespace soctwin::bridge
