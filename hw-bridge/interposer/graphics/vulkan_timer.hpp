#pragma once

#include <deque>
#include <vector>

#include "hw-bridge/interposer/graphics/frame_log.hpp"
#include "hw-bridge/interposer/graphics/vulkan_functions.hpp"

namespace soctwin::bridge {

/// Times what is submitted to one queue. Each submission gets a fence and, where the queue has timestamps, a command
/// buffer at each end that writes one.
class QueueTimer {
public:
    struct Setup {
        const VulkanTable* next;
        VkDevice device;
        PFN_vkSetDeviceLoaderData adopt;
        std::uint32_t family;
        /// 0 to time by fences alone.
        std::uint32_t timestamp_bits;
        Seconds tick;
    };

    QueueTimer(FrameLog& log, const Setup& setup) : log_{log}, setup_{setup} {}
    /// The device must be idle.
    ~QueueTimer();
    QueueTimer(const QueueTimer&) = delete;
    QueueTimer& operator=(const QueueTimer&) = delete;

    VkResult submit(PFN_vkQueueSubmit real, VkQueue queue, std::uint32_t count, const VkSubmitInfo* batches,
                    VkFence fence);
    VkResult submit(PFN_vkQueueSubmit2 real, VkQueue queue, std::uint32_t count, const VkSubmitInfo2* batches,
                    VkFence fence);
    /// Logs the times that are ready.
    void collect();

private:
    struct Slot {
        VkFence fence = VK_NULL_HANDLE;
        VkQueryPool queries = VK_NULL_HANDLE;
        std::array<VkCommandBuffer, 2> ends{};
        std::uint64_t segment = 0;
        Seconds submitted;
    };

    template <typename Function, typename Batch>
    VkResult timed(Function real, VkQueue queue, std::uint32_t count, const Batch* batches, VkFence fence);
    /// Null if the driver has no room for another.
    Slot* take_slot();
    bool record_timestamps(Slot& slot);
    void follow(Slot& slot, VkQueue queue, bool has_timestamps);
    void release(Slot& slot);

    FrameLog& log_;
    Setup setup_;
    VkCommandPool pool_ = VK_NULL_HANDLE;
    std::recursive_mutex mutex_;
    std::deque<Slot> slots_;
    std::vector<Slot*> free_;
    std::deque<Slot*> pending_;
};

}  // namespace soctwin::bridge
