#include "hw-bridge/interposer/memory_objects.hpp"

#include <algorithm>

#include "hw-bridge/opencl/info.hpp"

namespace soctwin::bridge {

void MemoryObjects::created(cl_mem memory) {
    const auto ask = [&](auto zero, cl_mem_info which) {
        return info_value<decltype(zero)>(SOCTWIN_REAL(clGetMemObjectInfo), memory, which);
    };
    const auto ask_image = [&](auto zero, cl_image_info which) {
        return info_value<decltype(zero)>(SOCTWIN_REAL(clGetImageInfo), memory, which);
    };
    objects_.erase(memory);
    regions_.erase(memory);
    const cl_mem_object_type type = ask(cl_mem_object_type{}, CL_MEM_TYPE);
    cl_mem parent = ask(cl_mem{}, CL_MEM_ASSOCIATED_MEMOBJECT);
    const std::size_t bytes = ask(std::size_t{}, CL_MEM_SIZE);
    if (type == CL_MEM_OBJECT_BUFFER && parent != nullptr) {
        regions_[memory] = {parent, ask(std::size_t{}, CL_MEM_OFFSET), bytes};
    } else if (type == CL_MEM_OBJECT_BUFFER) {
        objects_[memory] = {Allocation::Kind::buffer, memory, bytes};
        objects_[memory].serial = ++serials_;
    } else if ((type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE3D) && parent == nullptr) {
        const std::array pixels{ask_image(std::size_t{}, CL_IMAGE_WIDTH), ask_image(std::size_t{}, CL_IMAGE_HEIGHT),
                                std::max<std::size_t>(ask_image(std::size_t{}, CL_IMAGE_DEPTH), 1)};
        objects_[memory] = {Allocation::Kind::image,
                            memory,
                            ask_image(std::size_t{}, CL_IMAGE_ELEMENT_SIZE) * pixels[0] * pixels[1] * pixels[2],
                            false,
                            ask_image(cl_image_format{}, CL_IMAGE_FORMAT),
                            pixels};
    }
}

void MemoryObjects::allocated(void* address, std::size_t bytes, bool is_fine_grained) {
    shared_[static_cast<const char*>(address)] = {Allocation::Kind::shared, address, bytes, is_fine_grained};
}

std::optional<MemoryPart> MemoryObjects::find(cl_mem memory) {
    const auto region = regions_.find(memory);
    const Region part = region != regions_.end() ? region->second : Region{memory, 0, 0};
    const auto whole = objects_.find(part.parent);
    if (whole == objects_.end()) return std::nullopt;
    return MemoryPart{&whole->second, part.offset, part.bytes};
}

std::optional<MemoryPart> MemoryObjects::find_shared(const void* address) {
    auto below = shared_.upper_bound(static_cast<const char*>(address));
    if (below == shared_.begin()) return std::nullopt;
    const auto offset = static_cast<std::size_t>(static_cast<const char*>(address) - (--below)->first);
    if (offset >= below->second.bytes) return std::nullopt;
    return MemoryPart{&below->second, offset, offset > 0 ? below->second.bytes - offset : 0};
}

cl_event enqueue_read(cl_command_queue queue, const Allocation& allocation, char* content, cl_uint wait_count,
                      const cl_event* waits) {
    constexpr std::array<std::size_t, 3> origin{};
    auto* memory = static_cast<cl_mem>(allocation.handle);
    cl_event event = nullptr;
    cl_int status = CL_SUCCESS;
    if (allocation.kind == Allocation::Kind::shared) {
        status = SOCTWIN_REAL(clEnqueueSVMMemcpy)(queue, CL_FALSE, content, allocation.handle, allocation.bytes,
                                                  wait_count, waits, &event);
    } else if (allocation.kind == Allocation::Kind::image) {
        status = SOCTWIN_REAL(clEnqueueReadImage)(queue, memory, CL_FALSE, origin.data(), allocation.pixels.data(), 0,
                                                  0, content, wait_count, waits, &event);
    } else {
        status = SOCTWIN_REAL(clEnqueueReadBuffer)(queue, memory, CL_FALSE, 0, allocation.bytes, content, wait_count,
                                                   waits, &event);
    }
    return status == CL_SUCCESS ? event : nullptr;
}

}  // namespace soctwin::bridge
