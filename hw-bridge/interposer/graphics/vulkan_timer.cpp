#include "hw-bridge/interposer/graphics/vulkan_timer.hpp"

#include <algorithm>

#include "hw-bridge/interposer/graphics/fence_watcher.hpp"
#include "hw-bridge/system/clock.hpp"

#define NEXT(name) SOCTWIN_NEXT_VULKAN(*setup_.next, name)

namespace soctwin::bridge {
namespace {

template <typename Info>
Info blank(VkStructureType type) {
    Info info{};
    info.sType = type;
    return info;
}

std::uint32_t buffers_in(const VkSubmitInfo& batch) { return batch.commandBufferCount; }
std::uint32_t buffers_in(const VkSubmitInfo2& batch) { return batch.commandBufferInfoCount; }

/// Protected work takes no timestamps, and a device group lists a mask for each command buffer.
bool takes_more_buffers(const VkSubmitInfo& batch) {
    for (const auto* more = static_cast<const VkBaseInStructure*>(batch.pNext); more != nullptr; more = more->pNext) {
        if (more->sType == VK_STRUCTURE_TYPE_DEVICE_GROUP_SUBMIT_INFO ||
            more->sType == VK_STRUCTURE_TYPE_PROTECTED_SUBMIT_INFO)
            return false;
    }
    return true;
}
bool takes_more_buffers(const VkSubmitInfo2& batch) { return batch.flags == 0; }

/// The batch then points into the result.
std::vector<VkCommandBuffer> add_buffer(VkSubmitInfo& batch, VkCommandBuffer added, bool is_first) {
    std::vector<VkCommandBuffer> all(batch.pCommandBuffers, batch.pCommandBuffers + batch.commandBufferCount++);
    all.insert(is_first ? all.begin() : all.end(), added);
    batch.pCommandBuffers = all.data();
    return all;
}

std::vector<VkCommandBufferSubmitInfo> add_buffer(VkSubmitInfo2& batch, VkCommandBuffer added, bool is_first) {
    std::vector<VkCommandBufferSubmitInfo> all(batch.pCommandBufferInfos,
                                               batch.pCommandBufferInfos + batch.commandBufferInfoCount++);
    all.insert(is_first ? all.begin() : all.end(), {VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr, added, 0});
    batch.pCommandBufferInfos = all.data();
    return all;
}

}  // namespace

QueueTimer::~QueueTimer() {
    finish_watching();
    // The program cannot know of our last fences, and so has not waited for them.
    if (!pending_.empty())
        NEXT(vkWaitForFences)(setup_.device, 1, &pending_.back()->fence, VK_TRUE, longest_fence_wait_ns);
    collect();
    for (const Slot& slot : slots_) {
        NEXT(vkDestroyFence)(setup_.device, slot.fence, nullptr);
        NEXT(vkDestroyQueryPool)(setup_.device, slot.queries, nullptr);
    }
    NEXT(vkDestroyCommandPool)(setup_.device, pool_, nullptr);
}

VkResult QueueTimer::submit(PFN_vkQueueSubmit real, VkQueue queue, std::uint32_t count, const VkSubmitInfo* batches,
                            VkFence fence) {
    return timed(real, queue, count, batches, fence);
}

VkResult QueueTimer::submit(PFN_vkQueueSubmit2 real, VkQueue queue, std::uint32_t count, const VkSubmitInfo2* batches,
                            VkFence fence) {
    return timed(real, queue, count, batches, fence);
}

template <typename Function, typename Batch>
VkResult QueueTimer::timed(Function real, VkQueue queue, std::uint32_t count, const Batch* batches, VkFence fence) {
    const bool has_work = std::any_of(batches, batches + count, [](const Batch& each) { return buffers_in(each) > 0; });
    Slot* slot = has_work ? take_slot() : nullptr;
    if (slot == nullptr) return real(queue, count, batches, fence);
    slot->segment = log_.begin_work();
    slot->submitted = now();
    const bool has_timestamps =
        slot->ends[1] != VK_NULL_HANDLE && takes_more_buffers(batches[0]) && takes_more_buffers(batches[count - 1]);
    VkResult result = VK_SUCCESS;
    if (has_timestamps) {
        // Within the program's batches, the first timestamp comes after the semaphores that they wait for.
        std::vector<Batch> framed(batches, batches + count);
        const auto first = add_buffer(framed.front(), slot->ends[0], true);
        const auto last = add_buffer(framed.back(), slot->ends[1], false);
        result = real(queue, count, framed.data(), fence);
    } else {
        result = real(queue, count, batches, fence);
    }
    result == VK_SUCCESS ? follow(*slot, queue, has_timestamps) : release(*slot);
    return result;
}

QueueTimer::Slot* QueueTimer::take_slot() {
    const std::lock_guard lock{mutex_};
    collect();
    if (!free_.empty()) {
        Slot* slot = free_.back();
        free_.pop_back();
        return slot;
    }
    Slot slot;
    const auto info = blank<VkFenceCreateInfo>(VK_STRUCTURE_TYPE_FENCE_CREATE_INFO);
    if (NEXT(vkCreateFence)(setup_.device, &info, nullptr, &slot.fence) != VK_SUCCESS) return nullptr;
    if (setup_.timestamp_bits > 0 && !record_timestamps(slot)) slot.ends = {};
    return &slots_.emplace_back(slot);
}

bool QueueTimer::record_timestamps(Slot& slot) {
    auto pool = blank<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
    pool.queueFamilyIndex = setup_.family;
    if (pool_ == VK_NULL_HANDLE && NEXT(vkCreateCommandPool)(setup_.device, &pool, nullptr, &pool_) != VK_SUCCESS)
        return false;
    const VkQueryPoolCreateInfo queries{
        VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, nullptr, 0, VK_QUERY_TYPE_TIMESTAMP, 2, 0};
    const VkCommandBufferAllocateInfo buffers{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool_,
                                              VK_COMMAND_BUFFER_LEVEL_PRIMARY, 2};
    if (NEXT(vkCreateQueryPool)(setup_.device, &queries, nullptr, &slot.queries) != VK_SUCCESS ||
        NEXT(vkAllocateCommandBuffers)(setup_.device, &buffers, slot.ends.data()) != VK_SUCCESS)
        return false;
    for (const std::uint32_t end : {0U, 1U}) {
        VkCommandBuffer buffer = slot.ends.at(end);
        setup_.adopt(setup_.device, buffer);
        const auto begin = blank<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
        if (NEXT(vkBeginCommandBuffer)(buffer, &begin) != VK_SUCCESS) return false;
        if (end == 0) NEXT(vkCmdResetQueryPool)(buffer, slot.queries, 0, 2);
        NEXT(vkCmdWriteTimestamp)(buffer, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, slot.queries, end);
        if (NEXT(vkEndCommandBuffer)(buffer) != VK_SUCCESS) return false;
    }
    return true;
}

void QueueTimer::follow(Slot& slot, VkQueue queue, bool has_timestamps) {
    if (NEXT(vkQueueSubmit)(queue, 0, nullptr, slot.fence) != VK_SUCCESS) return;
    if (has_timestamps) {
        const std::lock_guard lock{mutex_};
        return pending_.push_back(&slot);
    }
    watch_fence(log_, slot.segment, slot.submitted, [this, &slot] {
        const bool has_ended =
            NEXT(vkWaitForFences)(setup_.device, 1, &slot.fence, VK_TRUE, longest_fence_wait_ns) == VK_SUCCESS;
        if (has_ended) release(slot);
        return has_ended;
    });
}

void QueueTimer::release(Slot& slot) {
    NEXT(vkResetFences)(setup_.device, 1, &slot.fence);
    const std::lock_guard lock{mutex_};
    free_.push_back(&slot);
}

void QueueTimer::collect() {
    const std::lock_guard lock{mutex_};
    for (; !pending_.empty() && NEXT(vkGetFenceStatus)(setup_.device, pending_.front()->fence) == VK_SUCCESS;
         pending_.pop_front()) {
        Slot& slot = *pending_.front();
        std::array<std::uint64_t, 2> ticks{};
        if (NEXT(vkGetQueryPoolResults)(setup_.device, slot.queries, 0, 2, sizeof ticks, ticks.data(), sizeof ticks[0],
                                        VK_QUERY_RESULT_64_BIT) == VK_SUCCESS) {
            const std::uint64_t passed = (ticks[1] - ticks[0]) & (UINT64_MAX >> (64 - setup_.timestamp_bits));
            log_.add_gpu_time(slot.segment, slot.submitted, static_cast<double>(passed) * setup_.tick);
        }
        release(slot);
    }
}

}  // namespace soctwin::bridge
