#pragma once

#include <algorithm>
#include <array>
#include <string>

namespace soctwin::bridge {

/// By the name that OpenGL or Vulkan gives it.
inline bool is_software_renderer(const std::string& name) {
    constexpr std::array known{"llvmpipe", "softpipe", "SwiftShader"};
    return std::any_of(known.begin(), known.end(), [&](const char* each) { return name.find(each) != name.npos; });
}

}  // namespace soctwin::bridge
