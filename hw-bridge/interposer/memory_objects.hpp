#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "hw-bridge/interposer/queue_order.hpp"
#include "hw-bridge/interposer/real.hpp"
#include "workloads/coherence/byte_ranges.hpp"

namespace soctwin::bridge {

/// A buffer, an image or an allocation of shared virtual memory.
struct Allocation {
    enum class Kind { buffer, image, shared };

    Kind kind = Kind::buffer;
    /// Its cl_mem, or its address.
    void* handle = nullptr;
    std::size_t bytes = 0;
    /// It may change without a call that names it.
    bool is_fine_grained = false;
    cl_image_format format = {};
    std::array<std::size_t, 3> pixels = {};
    /// Unique within the process, unlike a handle, which is used again.
    std::uint64_t serial = 0;
    /// The program's, and one for each sub-buffer.
    int references = 1;
    /// It covers all that was written other than by a kernel since the content was last taken.
    ByteRange changed = {0, bytes};
    /// The command that did so last.
    QueueMark writer = {};
    /// Nothing has been written to it.
    bool is_undefined = false;
    /// Its number in the recording; 0 until a kernel has used it.
    unsigned id = 0;
    /// A kernel may have written some of its present content.
    bool holds_results = false;
    /// If not, a replay has other bytes where the content is undefined.
    bool is_comparable = true;

    void change(ByteRange range);
};

/// What a handle or a pointer stands for. `bytes` is 0 for all of the allocation.
struct MemoryPart {
    Allocation* whole = nullptr;
    std::size_t offset = 0;
    std::size_t bytes = 0;

    ByteRange range() const { return {offset, bytes > 0 ? offset + bytes : whole->bytes}; }
};

/// Some bytes of a memory object, or of the shared memory at an address. With 0 bytes, it is all that those stand for.
struct Region {
    cl_mem memory = nullptr;
    std::size_t offset = 0;
    std::size_t bytes = 0;
    const void* address = nullptr;
};

/// A process's memory objects. One stays known until its handle or its address is used again.
class MemoryObjects {
public:
    /// Any cl_mem that is new. One that cannot be replayed, such as an array of images, stays unknown.
    void created(cl_mem memory);
    void allocated(void* address, std::size_t bytes, bool is_fine_grained);
    void freed(void* address) { shared_.erase(static_cast<const char*>(address)); }

    std::optional<MemoryPart> find(cl_mem memory);
    std::optional<MemoryPart> find_shared(const void* address);
    /// Nothing also if it lies outside its allocation.
    std::optional<MemoryPart> find(const Region& region);
    /// Returns the allocation that has lost its last reference by that, if any.
    Allocation* count_reference(cl_mem memory, int step);
    /// For a new log or link, to which each content is yet to be given.
    void forget_contents();

private:
    struct SubBuffer {
        cl_mem parent;
        std::size_t offset;
        std::size_t bytes;
        int references = 1;
    };

    std::uint64_t serials_ = 0;
    std::map<cl_mem, Allocation> objects_;
    std::map<cl_mem, SubBuffer> sub_buffers_;
    std::map<const char*, Allocation> shared_;
};

/// Starts reading those bytes into `content`. Those of an image must be all. Null if that fails.
cl_event enqueue_read(cl_command_queue queue, const Allocation& allocation, ByteRange range, char* content,
                      cl_uint wait_count, const cl_event* waits);

}  // namespace soctwin::bridge
