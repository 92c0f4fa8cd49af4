#include "hw-bridge/interposer/memory_objects.hpp"

#include <algorithm>

#include "hw-bridge/opencl/info.hpp"

namespace soctwin::bridge {

void Allocation::change(ByteRange range) {
    changed =
        changed.size() > 0 ? ByteRange{std::min(changed.first, range.first), std::max(changed.end, range.end)} : range;
    is_undefined = false;
    holds_results = holds_results && range.size() < bytes;
}

void MemoryObjects::created(cl_mem memory) {
    const auto ask = [&](auto zero, cl_mem_info which) {
        return info_value<decltype(zero)>(SOCTWIN_REAL(clGetMemObjectInfo), memory, which);
    };
    const auto ask_image = [&](auto zero, cl_image_info which) {
        return info_value<decltype(zero)>(SOCTWIN_REAL(clGetImageInfo), memory, which);
    };
    objects_.erase(memory);
    sub_buffers_.erase(memory);
    const cl_mem_object_type type = ask(cl_mem_object_type{}, CL_MEM_TYPE);
    cl_mem parent = ask(cl_mem{}, CL_MEM_ASSOCIATED_MEMOBJECT);
    const std::size_t bytes = ask(std::size_t{}, CL_MEM_SIZE);
    if (type == CL_MEM_OBJECT_BUFFER && parent != nullptr) {
        sub_buffers_[memory] = {parent, ask(std::size_t{}, CL_MEM_OFFSET), bytes};
        count_reference(parent, 1);
    } else if (type == CL_MEM_OBJECT_BUFFER) {
        objects_[memory] = {Allocation::Kind::buffer, memory, bytes};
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
    if (const auto shown = type != CL_MEM_OBJECT_BUFFER ? find(parent) : std::nullopt) {
        // What is written to an image of a buffer is not followed.
        shown->whole->is_fine_grained = true;
        shown->whole->is_comparable = false;
    }
    const auto made = objects_.find(memory);
    if (made == objects_.end()) return;
    made->second.serial = ++serials_;
    made->second.is_undefined = (ask(cl_mem_flags{}, CL_MEM_FLAGS) & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) == 0;
}

void MemoryObjects::forget_contents() {
    const auto forget = [](Allocation& allocation) {
        allocation.changed = {0, allocation.bytes};
        allocation.writer = {};
        allocation.id = 0;
        allocation.holds_results = false;
    };
    for (auto& entry : objects_) forget(entry.second);
    for (auto& entry : shared_) forget(entry.second);
}

Allocation* MemoryObjects::count_reference(cl_mem memory, int step) {
    if (const auto part = sub_buffers_.find(memory); part != sub_buffers_.end())
        return (part->second.references += step) == 0 ? count_reference(part->second.parent, -1) : nullptr;
    const auto whole = objects_.find(memory);
    return whole != objects_.end() && (whole->second.references += step) == 0 ? &whole->second : nullptr;
}

void MemoryObjects::allocated(void* address, std::size_t bytes, bool is_fine_grained) {
    Allocation& made =
        shared_[static_cast<const char*>(address)] = {Allocation::Kind::shared, address, bytes, is_fine_grained};
    // Its whole content is taken anew for each command, so a comparison could not fail.
    made.is_comparable = !is_fine_grained;
}

std::optional<MemoryPart> MemoryObjects::find(cl_mem memory) {
    const auto region = sub_buffers_.find(memory);
    const SubBuffer part = region != sub_buffers_.end() ? region->second : SubBuffer{memory, 0, 0};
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

std::optional<MemoryPart> MemoryObjects::find(const Region& region) {
    std::optional<MemoryPart> part = region.memory != nullptr ? find(region.memory) : find_shared(region.address);
    if (!part || region.bytes == 0) return part;
    const std::uint64_t room = part->range().size();
    if (region.offset > room || region.bytes > room - region.offset) return std::nullopt;
    return MemoryPart{part->whole, part->offset + region.offset, region.bytes};
}

cl_event enqueue_read(cl_command_queue queue, const Allocation& allocation, ByteRange range, char* content,
                      cl_uint wait_count, const cl_event* waits) {
    constexpr std::array<std::size_t, 3> origin{};
    auto* memory = static_cast<cl_mem>(allocation.handle);
    const auto first = static_cast<std::size_t>(range.first);
    const auto bytes = static_cast<std::size_t>(range.size());
    cl_event event = nullptr;
    cl_int status = CL_SUCCESS;
    if (allocation.kind == Allocation::Kind::shared) {
        status = SOCTWIN_REAL(clEnqueueSVMMemcpy)(
            queue, CL_FALSE, content, static_cast<char*>(allocation.handle) + first, bytes, wait_count, waits, &event);
    } else if (allocation.kind == Allocation::Kind::image) {
        status = SOCTWIN_REAL(clEnqueueReadImage)(queue, memory, CL_FALSE, origin.data(), allocation.pixels.data(), 0,
                                                  0, content, wait_count, waits, &event);
    } else {
        status = SOCTWIN_REAL(clEnqueueReadBuffer)(queue, memory, CL_FALSE, first, bytes, content, wait_count, waits,
                                                   &event);
    }
    return status == CL_SUCCESS ? event : nullptr;
}

}  // namespace soctwin::bridge
