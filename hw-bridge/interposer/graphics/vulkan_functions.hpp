#pragma once

#include <vulkan/vk_layer.h>

#include <array>
#include <string_view>

namespace soctwin::bridge {

// NOLINTBEGIN(readability-identifier-naming)
enum class Vulkan : std::size_t {
    vkCreateInstance,
#define FUNCTION(name) name,
#include "vulkan_functions.inc"
#undef FUNCTION
    count
};
// NOLINTEND(readability-identifier-naming)

/// The next layer's functions, for one instance or one device.
using VulkanTable = std::array<PFN_vkVoidFunction, static_cast<std::size_t>(Vulkan::count)>;

}  // namespace soctwin::bridge

#define SOCTWIN_NEXT_VULKAN(table, name) reinterpret_cast<PFN_##name>((table)[static_cast<std::size_t>(Vulkan::name)])
