// The interposed functions that read, write, copy, fill and map buffers, images and shared virtual memory.

#include "hw-bridge/interposer/traced.hpp"
#include "hw-bridge/opencl/info.hpp"

using namespace soctwin::bridge;

namespace {

using Kind = soctwin::HostCommand::Kind;

size_t volume_of(const size_t* region) { return region != nullptr ? region[0] * region[1] * region[2] : 0; }

size_t pixel_bytes(cl_mem image, const size_t* region) {
    return volume_of(region) *
           info_value<size_t>(SOCTWIN_REAL(clGetImageInfo), image, cl_image_info{CL_IMAGE_ELEMENT_SIZE});
}

Region shared(const void* address, size_t bytes) { return {nullptr, 0, bytes, address}; }

bool is_shared(const void* address) { return Follower::get() != nullptr && Follower::get()->is_shared(address); }

/// `real` takes where to put the status, and returns the pointer.
template <typename Map>
void* map_region(const char* name, QueueCall call, cl_map_flags access, const Region& region, cl_int* status,
                 Map real) {
    const bool keeps_content = (access & CL_MAP_WRITE_INVALIDATE_REGION) == 0;
    if (keeps_content) call.kind = Kind::map;
    if (keeps_content) call.from = region;
    if (access != CL_MAP_READ) call.to = region;
    void* pointer = nullptr;
    const cl_int result = enqueued(name, call, [&] {
        cl_int own = CL_SUCCESS;
        pointer = real(&own);
        return own;
    });
    if (result == CL_SUCCESS && access != CL_MAP_READ) tell(&Follower::mapped, pointer, Mapping{region, call.bytes});
    if (status != nullptr) *status = result;
    return pointer;
}

/// Only what the host may have written goes back.
QueueCall unmapping(QueueCall call, const void* pointer) {
    const std::optional<Mapping> mapping =
        Follower::get() != nullptr ? Follower::get()->unmapped(pointer) : std::nullopt;
    if (!mapping) return call;
    call.kind = Kind::unmap;
    call.bytes = mapping->bytes;
    call.to = mapping->region;
    return call;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes,
                           void* host, WAITS_AND_EVENT) {
    const QueueCall call{queue, PASS_WAITS, blocks != CL_FALSE, Kind::read, bytes, {}, {buffer, offset, bytes}};
    return ENQUEUED(clEnqueueReadBuffer, call, queue, buffer, blocks, offset, bytes, host, PASS_WAITS);
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocks, const size_t* origin,
                               const size_t* host_origin, const size_t* region, size_t row, size_t slice,
                               size_t host_row, size_t host_slice, void* host, WAITS_AND_EVENT) {
    const QueueCall call{queue, PASS_WAITS, blocks != CL_FALSE, Kind::read, volume_of(region), {}, {buffer}};
    return ENQUEUED(clEnqueueReadBufferRect, call, queue, buffer, blocks, origin, host_origin, region, row, slice,
                    host_row, host_slice, host, PASS_WAITS);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes,
                            const void* host, WAITS_AND_EVENT) {
    const QueueCall call{queue, PASS_WAITS, blocks != CL_FALSE, Kind::write, bytes, {buffer, offset, bytes}};
    return ENQUEUED(clEnqueueWriteBuffer, call, queue, buffer, blocks, offset, bytes, host, PASS_WAITS);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocks, const size_t* origin,
                                const size_t* host_origin, const size_t* region, size_t row, size_t slice,
                                size_t host_row, size_t host_slice, const void* host, WAITS_AND_EVENT) {
    const QueueCall call{queue, PASS_WAITS, blocks != CL_FALSE, Kind::write, volume_of(region), {buffer}};
    return ENQUEUED(clEnqueueWriteBufferRect, call, queue, buffer, blocks, origin, host_origin, region, row, slice,
                    host_row, host_slice, host, PASS_WAITS);
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset,
                           size_t bytes, WAITS_AND_EVENT) {
    const QueueCall call{
        queue, PASS_WAITS, false, Kind::copy, bytes, {to, to_offset, bytes}, {from, from_offset, bytes}};
    return ENQUEUED(clEnqueueCopyBuffer, call, queue, from, to, from_offset, to_offset, bytes, PASS_WAITS);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* from_origin,
                               const size_t* to_origin, const size_t* region, size_t from_row, size_t from_slice,
                               size_t to_row, size_t to_slice, WAITS_AND_EVENT) {
    const QueueCall call{queue, PASS_WAITS, false, Kind::copy, volume_of(region), {to}};
    return ENQUEUED(clEnqueueCopyBufferRect, call, queue, from, to, from_origin, to_origin, region, from_row,
                    from_slice, to_row, to_slice, PASS_WAITS);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_bytes,
                           size_t offset, size_t bytes, WAITS_AND_EVENT) {
    const QueueCall call{queue, PASS_WAITS, false, Kind::fill, bytes, {buffer, offset, bytes}};
    return ENQUEUED(clEnqueueFillBuffer, call, queue, buffer, pattern, pattern_bytes, offset, bytes, PASS_WAITS);
}

cl_int clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint count, const cl_mem* memories,
                                  cl_mem_migration_flags flags, WAITS_AND_EVENT) {
    const QueueCall call{queue, PASS_WAITS};
    return ENQUEUED(clEnqueueMigrateMemObjects, call, queue, count, memories, flags, PASS_WAITS);
}

void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags access, size_t offset,
                         size_t bytes, WAITS_AND_EVENT, cl_int* status) {
    const QueueCall call{queue, PASS_WAITS, blocks != CL_FALSE, {}, bytes};
    return map_region("clEnqueueMapBuffer", call, access, {buffer, offset, bytes}, status, [&](cl_int* own) {
        return SOCTWIN_REAL(clEnqueueMapBuffer)(queue, buffer, blocks, access, offset, bytes, PASS_WAITS, own);
    });
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void* mapped, WAITS_AND_EVENT) {
    const QueueCall call = unmapping({queue, PASS_WAITS}, mapped);
    return ENQUEUED(clEnqueueUnmapMemObject, call, queue, buffer, mapped, PASS_WAITS);
}

cl_int clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocks, const size_t* origin,
                          const size_t* region, size_t row, size_t slice, void* host, WAITS_AND_EVENT) {
    const QueueCall call{queue, PASS_WAITS, blocks != CL_FALSE, Kind::read, pixel_bytes(image, region), {}, {image}};
    return ENQUEUED(clEnqueueReadImage, call, queue, image, blocks, origin, region, row, slice, host, PASS_WAITS);
}

cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocks, const size_t* origin,
                           const size_t* region, size_t row, size_t slice, const void* host, WAITS_AND_EVENT) {
    const QueueCall call{queue, PASS_WAITS, blocks != CL_FALSE, Kind::write, pixel_bytes(image, region), {image}};
    return ENQUEUED(clEnqueueWriteImage, call, queue, image, blocks, origin, region, row, slice, host, PASS_WAITS);
}

cl_int clEnqueueFillImage(cl_command_queue queue, cl_mem image, const void* colour, const size_t* origin,
                          const size_t* region, WAITS_AND_EVENT) {
    const QueueCall call{queue, PASS_WAITS, false, Kind::fill, pixel_bytes(image, region), {image}};
    return ENQUEUED(clEnqueueFillImage, call, queue, image, colour, origin, region, PASS_WAITS);
}

cl_int clEnqueueCopyImage(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* from_origin,
                          const size_t* to_origin, const size_t* region, WAITS_AND_EVENT) {
    const QueueCall call{queue, PASS_WAITS, false, Kind::copy, pixel_bytes(from, region), {to}};
    return ENQUEUED(clEnqueueCopyImage, call, queue, from, to, from_origin, to_origin, region, PASS_WAITS);
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* origin,
                                  const size_t* region, size_t offset, WAITS_AND_EVENT) {
    const size_t bytes = pixel_bytes(from, region);
    const QueueCall call{queue, PASS_WAITS, false, Kind::copy, bytes, {to, offset, bytes}};
    return ENQUEUED(clEnqueueCopyImageToBuffer, call, queue, from, to, origin, region, offset, PASS_WAITS);
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem from, cl_mem to, size_t offset, const size_t* origin,
                                  const size_t* region, WAITS_AND_EVENT) {
    const QueueCall call{queue, PASS_WAITS, false, Kind::copy, pixel_bytes(to, region), {to}};
    return ENQUEUED(clEnqueueCopyBufferToImage, call, queue, from, to, offset, origin, region, PASS_WAITS);
}

void* clEnqueueMapImage(cl_command_queue queue, cl_mem image, cl_bool blocks, cl_map_flags access, const size_t* origin,
                        const size_t* region, size_t* row, size_t* slice, WAITS_AND_EVENT, cl_int* status) {
    const QueueCall call{queue, PASS_WAITS, blocks != CL_FALSE, {}, pixel_bytes(image, region)};
    return map_region("clEnqueueMapImage", call, access, {image}, status, [&](cl_int* own) {
        return SOCTWIN_REAL(clEnqueueMapImage)(queue, image, blocks, access, origin, region, row, slice, PASS_WAITS,
                                               own);
    });
}

cl_int clEnqueueSVMMap(cl_command_queue queue, cl_bool blocks, cl_map_flags access, void* address, size_t bytes,
                       WAITS_AND_EVENT) {
    const QueueCall call{queue, PASS_WAITS, blocks != CL_FALSE, {}, bytes};
    cl_int status = CL_SUCCESS;
    map_region("clEnqueueSVMMap", call, access, shared(address, bytes), &status, [&](cl_int* own) {
        *own = SOCTWIN_REAL(clEnqueueSVMMap)(queue, blocks, access, address, bytes, PASS_WAITS);
        return address;
    });
    return status;
}

cl_int clEnqueueSVMUnmap(cl_command_queue queue, void* address, WAITS_AND_EVENT) {
    const QueueCall call = unmapping({queue, PASS_WAITS}, address);
    return ENQUEUED(clEnqueueSVMUnmap, call, queue, address, PASS_WAITS);
}

cl_int clEnqueueSVMMemcpy(cl_command_queue queue, cl_bool blocks, void* to, const void* from, size_t bytes,
                          WAITS_AND_EVENT) {
    const Kind kind = !is_shared(to) ? Kind::read : is_shared(from) ? Kind::copy : Kind::write;
    const QueueCall call{queue, PASS_WAITS, blocks != CL_FALSE, kind, bytes, shared(to, bytes), shared(from, bytes)};
    return ENQUEUED(clEnqueueSVMMemcpy, call, queue, blocks, to, from, bytes, PASS_WAITS);
}

cl_int clEnqueueSVMMemFill(cl_command_queue queue, void* address, const void* pattern, size_t pattern_bytes,
                           size_t bytes, WAITS_AND_EVENT) {
    const QueueCall call{queue, PASS_WAITS, false, Kind::fill, bytes, shared(address, bytes)};
    return ENQUEUED(clEnqueueSVMMemFill, call, queue, address, pattern, pattern_bytes, bytes, PASS_WAITS);
}

}  // extern "C"
#pragma GCC visibility pop
