#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "hw-bridge/interposer/real.hpp"

namespace soctwin::bridge {

/// A buffer, an image or an allocation of shared virtual memory.
struct Allocation {
    enum class Kind { buffer, image, shared };

    Kind kind = Kind::buffer;
    /// Its cl_mem, or its address.
    void* handle = nullptr;
    std::size_t bytes = 0;
    /// The host may write it without a call.
    bool is_fine_grained = false;
    cl_image_format format = {};
    std::array<std::size_t, 3> pixels = {};
    /// Of its saved content; 0 if that is still to do.
    unsigned id = 0;
    /// No other of this process has it.
    std::uint64_t serial = 0;
};

/// What a handle or a pointer stands for. `bytes` is 0 for all of the allocation.
struct MemoryPart {
    Allocation* whole = nullptr;
    std::size_t offset = 0;
    std::size_t bytes = 0;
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

private:
    struct Region {
        cl_mem parent;
        std::size_t offset;
        std::size_t bytes;
    };

    std::uint64_t serials_ = 0;
    std::map<cl_mem, Allocation> objects_;
    std::map<cl_mem, Region> regions_;
    std::map<const char*, Allocation> shared_;
};

/// Starts reading all of it into `content`. Null if that fails.
cl_event enqueue_read(cl_command_queue queue, const Allocation& allocation, char* content, cl_uint wait_count,
                      const cl_event* waits);

}  // namespace soctwin::bridge
