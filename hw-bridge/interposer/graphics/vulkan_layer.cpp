// The Vulkan layer. `record` writes the manifest by which the loader finds it.

#include <algorithm>
#include <map>
#include <utility>

#include "hw-bridge/interposer/graphics/vulkan_timer.hpp"

namespace soctwin::bridge {
namespace {

constexpr auto vulkan_count = static_cast<std::size_t>(Vulkan::count);
constexpr std::array<std::string_view, vulkan_count> vulkan_names{
    "vkCreateInstance",
#define FUNCTION(name) #name,
#include "vulkan_functions.inc"
#undef FUNCTION
};

constexpr CallRole role_of(std::string_view name) {
    if (name == "vkQueuePresentKHR") return CallRole::present;
    if (name == "vkQueueWaitIdle" || name == "vkDeviceWaitIdle") return CallRole::drain;
    if (name.substr(0, 6) == "vkWait" || name == "vkGetFenceStatus" || name.substr(0, 18) == "vkAcquireNextImage")
        return CallRole::wait;
    return name.substr(0, 13) == "vkQueueSubmit" ? CallRole::work : CallRole::other;
}

FrameLog* vulkan_log() {
    static FrameLog* const log = FrameLog::open("vulkan", vulkan_names.data(), vulkan_count);
    return log;
}

/// An instance or a device. All its handles begin with the loader's one pointer, which is its key.
struct Owner {
    std::atomic<void*> key{nullptr};
    Owner* older = nullptr;
    VkInstance instance = VK_NULL_HANDLE;
    VulkanTable next{};
    std::map<VkQueue, QueueTimer> timers;
};

/// The list never shrinks, so it is read without a lock. An entry without a key is used again.
std::atomic<Owner*> newest_owner{nullptr};

void* key_of(void* handle) { return *static_cast<void**>(handle); }

Owner* find_owner(void* key) {
    Owner* owner = newest_owner;
    while (owner != nullptr && owner->key.load(std::memory_order_relaxed) != key) owner = owner->older;
    return owner;
}

Owner& owner_of(void* handle) { return *find_owner(key_of(handle)); }

template <typename Handle, typename Lookup>
Owner& add_owner(Handle handle, Lookup next) {
    static std::mutex adding;
    const std::lock_guard lock{adding};
    Owner* owner = find_owner(nullptr);
    if (owner == nullptr) {
        owner = new Owner;
        owner->older = newest_owner;
        newest_owner = owner;
    }
    for (std::size_t i = 0; i < vulkan_count; ++i) owner->next.at(i) = next(handle, vulkan_names.at(i).data());
    owner->key = key_of(handle);
    return *owner;
}

/// Collects the GPU's times once a call that may have waited for them has returned.
struct Collector {
    Owner& owner;

    ~Collector() {
        for (auto& each : owner.timers) each.second.collect();
    }
};

template <Vulkan function, typename Result, typename Handle, typename... Arguments>
VKAPI_ATTR Result VKAPI_CALL traced(Handle handle, Arguments... arguments) {
    constexpr auto number = static_cast<std::size_t>(function);
    constexpr CallRole role = role_of(vulkan_names[number]);
    TracedCall call{vulkan_log(), number, role};
    Owner& owner = owner_of(handle);
    const auto real = reinterpret_cast<Result(VKAPI_PTR*)(Handle, Arguments...)>(owner.next[number]);
    if constexpr (role == CallRole::work) {
        if (const auto timer = owner.timers.find(handle); timer != owner.timers.end() && call.log() != nullptr)
            return timer->second.submit(real, handle, arguments...);
    } else if constexpr (role != CallRole::other) {
        const Collector collector{owner};
        call.begin_waiting();
        return real(handle, arguments...);
    } else if constexpr (function == Vulkan::vkDestroyDevice || function == Vulkan::vkDestroyInstance) {
        owner.timers.clear();
        owner.key = nullptr;
    }
    return real(handle, arguments...);
}

/// The loader's entry for this layer among the structures of a `create` call, which it lets layers change.
template <typename Link>
Link* link_of(const void* first, VkStructureType type, VkLayerFunction purpose) {
    const auto* link = static_cast<const Link*>(first);
    while (link->sType != type || link->function != purpose) link = static_cast<const Link*>(link->pNext);
    return const_cast<Link*>(link);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

VKAPI_ATTR VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                                               VkInstance* instance) {
    const TracedCall call{vulkan_log(), static_cast<std::size_t>(Vulkan::vkCreateInstance), CallRole::other};
    auto*& layer = link_of<VkLayerInstanceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO,
                                                      VK_LAYER_LINK_INFO)
                       ->u.pLayerInfo;
    const PFN_vkGetInstanceProcAddr next = std::exchange(layer, layer->pNext)->pfnNextGetInstanceProcAddr;
    const VkResult result =
        reinterpret_cast<PFN_vkCreateInstance>(next(nullptr, "vkCreateInstance"))(info, allocator, instance);
    if (result != VK_SUCCESS) return result;
    Owner& owner = add_owner(*instance, next);
    owner.instance = *instance;
    owner.next[static_cast<std::size_t>(Vulkan::vkGetInstanceProcAddr)] = reinterpret_cast<PFN_vkVoidFunction>(next);
    return result;
}

void add_timers(Owner& owner, VkDevice device, VkPhysicalDevice physical, const VkDeviceCreateInfo& info,
                FrameLog& log) {
    const VulkanTable& instance = owner_of(physical).next;
    VkPhysicalDeviceProperties properties{};
    SOCTWIN_NEXT_VULKAN(instance, vkGetPhysicalDeviceProperties)(physical, &properties);
    std::uint32_t count = 0;
    SOCTWIN_NEXT_VULKAN(instance, vkGetPhysicalDeviceQueueFamilyProperties)(physical, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    SOCTWIN_NEXT_VULKAN(instance, vkGetPhysicalDeviceQueueFamilyProperties)(physical, &count, families.data());
    const PFN_vkSetDeviceLoaderData adopt =
        link_of<VkLayerDeviceCreateInfo>(info.pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO,
                                         VK_LOADER_DATA_CALLBACK)
            ->u.pfnSetDeviceLoaderData;
    for (std::uint32_t i = 0; i < info.queueCreateInfoCount; ++i) {
        const VkDeviceQueueCreateInfo& asked = info.pQueueCreateInfos[i];
        const VkQueueFamilyProperties& family = families.at(asked.queueFamilyIndex);
        // A queue that only copies is not the GPU's cores at work.
        if (asked.flags != 0 || (family.queueFlags & (VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT)) == 0) continue;
        const std::uint32_t bits = wants_queries(true) ? family.timestampValidBits : 0;
        log.add_device(std::data(properties.deviceName), bits > 0);
        for (std::uint32_t number = 0; number < asked.queueCount; ++number) {
            VkQueue queue = VK_NULL_HANDLE;
            SOCTWIN_NEXT_VULKAN(owner.next, vkGetDeviceQueue)(device, asked.queueFamilyIndex, number, &queue);
            owner.timers.try_emplace(
                queue, log,
                QueueTimer::Setup{&owner.next, device, adopt, asked.queueFamilyIndex, bits,
                                  Seconds{1e-9 * static_cast<double>(properties.limits.timestampPeriod)}});
        }
    }
}

VKAPI_ATTR VkResult VKAPI_CALL create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                                             const VkAllocationCallbacks* allocator, VkDevice* device) {
    const TracedCall call{vulkan_log(), static_cast<std::size_t>(Vulkan::vkCreateDevice), CallRole::other};
    auto*& layer =
        link_of<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO, VK_LAYER_LINK_INFO)
            ->u.pLayerInfo;
    const VkLayerDeviceLink next = *std::exchange(layer, layer->pNext);
    const auto create = reinterpret_cast<PFN_vkCreateDevice>(
        next.pfnNextGetInstanceProcAddr(owner_of(physical).instance, "vkCreateDevice"));
    const VkResult result = create(physical, info, allocator, device);
    if (result != VK_SUCCESS) return result;
    Owner& owner = add_owner(*device, next.pfnNextGetDeviceProcAddr);
    owner.next[static_cast<std::size_t>(Vulkan::vkGetDeviceProcAddr)] =
        reinterpret_cast<PFN_vkVoidFunction>(next.pfnNextGetDeviceProcAddr);
    if (call.log() != nullptr) add_timers(owner, *device, physical, *info, *call.log());
    return result;
}

template <Vulkan function, typename Result, typename... Arguments>
PFN_vkVoidFunction address_of(Result(VKAPI_PTR* /*type*/)(Arguments...)) {
    return reinterpret_cast<PFN_vkVoidFunction>(&traced<function, Result, Arguments...>);
}

/// What to give for a name, for which the next layer gave `next`.
PFN_vkVoidFunction stand_in(std::string_view name, PFN_vkVoidFunction next) {
    static const VulkanTable wrappers{
        reinterpret_cast<PFN_vkVoidFunction>(&create_instance),
#define FUNCTION(name) address_of<Vulkan::name>(PFN_##name{}),
#include "vulkan_functions.inc"
    };
    const auto* const found = std::find(vulkan_names.begin(), vulkan_names.end(), name);
    return next != nullptr && found != vulkan_names.end()
               ? wrappers.at(static_cast<std::size_t>(found - vulkan_names.begin()))
               : next;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_function(VkDevice device, const char* name) {
    if (std::string_view{name} == "vkGetDeviceProcAddr") return reinterpret_cast<PFN_vkVoidFunction>(&device_function);
    return stand_in(name, SOCTWIN_NEXT_VULKAN(owner_of(device).next, vkGetDeviceProcAddr)(device, name));
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL instance_function(VkInstance instance, const char* name) {
    const std::string_view asked = name;
    if (asked == "vkGetInstanceProcAddr") return reinterpret_cast<PFN_vkVoidFunction>(&instance_function);
    if (asked == "vkGetDeviceProcAddr") return reinterpret_cast<PFN_vkVoidFunction>(&device_function);
    if (asked == "vkCreateInstance") return reinterpret_cast<PFN_vkVoidFunction>(&create_instance);
    if (asked == "vkCreateDevice") return reinterpret_cast<PFN_vkVoidFunction>(&create_device);
    if (instance == VK_NULL_HANDLE) return nullptr;
    return stand_in(name, SOCTWIN_NEXT_VULKAN(owner_of(instance).next, vkGetInstanceProcAddr)(instance, name));
}

}  // namespace
}  // namespace soctwin::bridge

extern "C" [[gnu::visibility("default")]] VKAPI_ATTR VkResult VKAPI_CALL
soctwin_negotiate_layer(VkNegotiateLayerInterface* layer) {
    layer->loaderLayerInterfaceVersion = 2;
    layer->pfnGetInstanceProcAddr = &soctwin::bridge::instance_function;
    layer->pfnGetDeviceProcAddr = &soctwin::bridge::device_function;
    layer->pfnGetPhysicalDeviceProcAddr = nullptr;
    return VK_SUCCESS;
}
